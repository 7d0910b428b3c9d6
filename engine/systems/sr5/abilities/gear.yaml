defaults: {kind: gear, since: 2}
abilities:
  medkit:
    requires: rating
    text: The rating adds to the limit of first aid, and to its dice if the kit is wireless. Left to itself, it rolls twice its rating.

  # Naming one of these does the same as setting the sheet's `vision` or `smartlink`.
  low_light_vision: {title: Low-Light Vision, aliases: [Low Light], rule: sr5.aid.low-light}
  thermographic_vision: {aliases: [Thermographic], rule: sr5.aid.thermographic}
  ultrasound: {aliases: [Ultrasound Sensor], rule: sr5.aid.ultrasound}
  image_magnification: {aliases: [Vision Magnification], rule: sr5.aid.magnification}
  flare_compensation: {rule: sr5.aid.flare-compensation}
  sunglasses: {rule: sr5.aid.sunglasses}
  smartlink: {rule: sr5.aid.smartlink}
---
defaults: {kind: accessory, since: 2, on_item: true}
abilities:
  smartgun_system:
    aliases: [Smartgun, "Smartgun System, Internal", "Smartgun System, External", Internal Smartgun, External Smartgun]
    rule: sr5.aid.smartlink
  laser_sight: {rule: sr5.aid.laser-sight}
  imaging_scope: {rule: sr5.aid.magnification}
  gas_vent_system:
    title: Gas-Vent System
    aliases: [Gas Vent, Gas-Vent 1 System, Gas-Vent 2 System, Gas-Vent 3 System]
    text: &compensates It is already in the weapon's recoil compensation, so it adds nothing more.
  shock_pad: {text: *compensates}
  stock: {aliases: [Folding Stock, Detachable Folding Stock], text: *compensates}
  foregrip: {text: *compensates}
  bipod: {text: *compensates}
  tripod: {text: *compensates}
  gyro_mount: {text: *compensates}
  personalized_grip:
    aliases: [Personalised Grip]
    text: It is already in the weapon's Accuracy, so it adds nothing more.
  weapon_focus:
    requires: rating
    text: The weapon is magical, and its rating adds dice to melee attacks.
    effects: [{check: attack, value: rating, when: {weapon: [melee]}}]
  anti_vehicle:
    title: Anti-Vehicle
    text: The AP is 6 better against a piece that has the tag vehicle.
    effects: [{check: penetration, value: 6, when: {target_tags: [vehicle]}}]

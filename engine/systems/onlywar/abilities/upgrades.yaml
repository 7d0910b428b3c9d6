# Weapon upgrades. One with a `rule` and no `text` is carried out by the code that defines that rule.
defaults: {kind: upgrade, on_item: true}
abilities:
  mono: {rule: onlywar.mono, aliases: [Mono Edge]}
---
defaults: {kind: sight, on_item: true, since: 2}
abilities:
  red_dot_sight:
    title: Red-Dot Laser Sight
    aliases: [Red-Dot, Laser Sight]
    text: +10 to single shots.
    effects: [{check: attack, value: 10, when: {weapon: [ranged], using: [standard, called]}}]
  telescopic_sight:
    aliases: [Telescopic, Scope]
    text: After a full aim, there is no penalty for long or extreme range.
    effects: [{check: attack, cancels: [onlywar.range], when: {range: [long, extreme], using: [full_aim]}}]
  photo_sight:
    text: There is no penalty for darkness.
    effects: [{check: attack, cancels: [onlywar.darkness]}]
  preysense_sight:
    aliases: [Preysense]
    text: There is no penalty for darkness, and tests to see in the dark through it are at +20.
    effects:
      - {check: attack, cancels: [onlywar.darkness]}
      - {check: [test, resist], value: 20, when: {using: [perception]}, judgement: true}
  omni_scope:
    title: Omni-Scope
    text: It works as a red-dot, telescopic and preysense sight in one.
    effects:
      - {check: attack, value: 10, when: {weapon: [ranged], using: [standard, called]}}
      - {check: attack, cancels: [onlywar.range], when: {range: [long, extreme], using: [full_aim]}}
      - {check: attack, cancels: [onlywar.darkness]}
      - {check: [test, resist], value: 20, when: {using: [perception]}, judgement: true}
---
defaults: {kind: upgrade, on_item: true, since: 2}
abilities:
  backpack_supply:
    aliases: [Backpack Ammo Supply, Backpack Ammo Pack, Backpack Power Pack, Backpack Ammunition Supply]
    text: The clip is five times as big.
    effects: [{check: clip, multiply: 5}]
  bipod:
    aliases: [Tripod, Bipod/Tripod, Tripod and Bipod]
    text: The weapon can be braced on any flat ground. Bracing still takes a half action.
  compact:
    text: The range and the clip are halved, and it does 1 less damage.
    effects:
      - {check: [range, clip], divide: 2, round: up}
      - {check: damage, value: -1}
  custom_grip:
    text: +5 for its owner, and -5 for anyone else. Name the owner in brackets if the weapon may change hands.
    effects:
      - {check: [attack, evade], value: 5, unless: {using: [borrowed]}}
      - {check: [attack, evade], value: -5, when: {using: [borrowed]}}
  fire_selector:
    text: The weapon holds up to three kinds of ammunition, and each attack can choose one without reloading.
  fluid_action:
    text: A semi-auto burst that hits gains a degree of success.
    effects: [{check: degrees, value: 1, when: {using: [semi]}}]
  melee_attachment:
    aliases: [Bayonet]
    text: The weapon can be used in melee as a spear, under the name `bayonet`.
  modified_stock:
    text: A further +2 after a half aim, or +4 after a full aim.
    effects:
      - {check: attack, value: 2, when: {using: [half_aim]}}
      - {check: attack, value: 4, when: {using: [full_aim]}}
  motion_predictor:
    text: +10 to bursts.
    effects: [{check: attack, value: 10, when: {using: [semi, full]}}]
  overcharge_pack:
    text: It does 1 more damage, and the clip is halved.
    effects:
      - {check: damage, value: 1}
      - {check: clip, divide: 2, round: up}
  pistol_grip:
    text: The weapon can be fired with one hand, and its range is halved.
    effects: [{check: range, divide: 2, round: up}]
  silencer:
    text: Tests to hear its shots are at -20.
    effects: [{check: [test, resist], value: -20, when: {using: [perception]}, opponent: true, judgement: true}]
  suspensors:
    text: The weapon is always braced.
    effects: [{check: attack, cancels: [onlywar.brace]}]
---
defaults: {kind: ammunition, on_item: true, since: 2}
abilities:
  amputator:
    title: Amputator Shells
    text: They do 2 more damage.
    effects: [{check: damage, value: 2}]
  bleeder:
    title: Bleeder Rounds
    text: A target that they wound suffers blood loss for 1d5 rounds.
  dumdum:
    title: Dumdum Bullets
    aliases: [Dumdums]
    text: They do 2 more damage, but the target's armour counts double.
    effects:
      - {check: damage, value: 2}
      - {check: armour, multiply: 2, opponent: true}
  expander:
    title: Expander Rounds
    text: They add 1 to damage and penetration.
    effects: [{check: [damage, penetration], value: 1}]
  hot_shot_charge:
    title: Hot-Shot Charge
    aliases: [Hot-Shot Charges, Hot-Shot Pack]
    text: The weapon does 1 more damage, has penetration 4 and is Tearing. It holds one shot, and is not reliable.
    effects:
      - {check: damage, value: 1}
      - {check: penetration, set: 4}
      - {check: clip, at_most: 1}
      - {check: jam, cancels: [onlywar.quality.reliable]}
      - {grant: [tearing]}
  inferno_shells:
    aliases: [Inferno Rounds]
    text: The weapon has the Flame quality.
    effects: [{grant: [flame]}]
  man_stopper:
    title: Man-Stopper Bullets
    aliases: [Man-Stopper Rounds, Man-Stoppers]
    text: They add 3 to penetration.
    effects: [{check: penetration, value: 3}]

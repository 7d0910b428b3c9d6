# Force fields, armour and other gear. The power field is with the weapon quality of the same name.
defaults: {kind: gear, since: 2}
abilities:
  refractor_field:
    text: A force field of rating 30. It gives -10 to Stealth.
    effects:
      - {check: field, at_least: 30}
      - {check: any, value: -10, when: {using: [stealth]}}
  conversion_field:
    text: >-
      A force field of rating 50. If it stops a hit of more than 12 damage, it blinds those nearby as a photon flash
      grenade does.
    effects: [{check: field, at_least: 50}]
  displacer_field:
    text: A force field of rating 55. When it stops an attack, it moves its wearer 3d10 m in a random direction.
    effects: [{check: field, at_least: 55}]
  psy_focus:
    aliases: [Psi Focus]
    text: +10 to focus power tests.
    effects: [{check: focus, value: 10}]
  respirator:
    aliases: [Gas Mask, Respirator/Gas Mask, Rebreather, Sealed Armour, Sealed Armor]
    text: +20 to resist a hallucinogenic gas.
    effects: [{check: endure, value: 20, when: {using: [gas]}}]
---
# A sheet gets these from its `armour_type` and `armour_craftsmanship`.
defaults: {kind: armour, since: 2}
abilities:
  flak_armour:
    aliases: [Flak Armor, Guard Flak, Guard Flak Armour, Imperial Guard Flak Armour]
    origin: our_default
    text: 1 more armour against a blast that is not a direct hit.
    effects: [{check: armour, value: 1, when: {using: [splash]}, unless: {using: [unarmoured]}}]
  poor_armour:
    text: -10 to Agility tests.
    effects: [{check: any, value: -10, when: {using: [agility]}}]
  good_armour:
    text: 1 more armour against the first attack that hits in each round.
    effects: [{check: armour, value: 1, when: {using: [first_attack]}, unless: {using: [unarmoured]}}]
  best_armour:
    text: 1 more armour.
    effects: [{check: armour, value: 1, when: {using: [armoured]}}]

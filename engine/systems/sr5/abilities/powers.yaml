defaults: {kind: power, since: 2}
abilities:
  improved_reflexes:
    text: Its Reaction and initiative dice are already in the sheet's numbers. A spell cannot add to its initiative.
  combat_sense:
    requires: rating
    text: The rating adds dice to defence, but not to resisting a direct spell.
    effects: [{check: defence, value: rating, when: {using: [reaction]}}]
  danger_sense:
    requires: rating
    text: The rating adds dice to surprise tests.
    effects: [{check: surprise, value: rating}]
  improved_ability:
    requires: choice
    text: The rating adds dice whenever the chosen skill is rolled.
    effects: [{check: any, value: rating, when: {using: [chosen]}}]
  improved_physical_attribute:
    text: It is already in the sheet's attribute, so it adds nothing more.
  enhanced_accuracy:
    requires: choice
    text: +1 Accuracy with the weapons of the chosen skill.
    effects: [{check: accuracy, value: 1, when: {weapon: [chosen]}}]
  critical_strike:
    requires: choice
    text: +1 damage with the chosen melee skill.
    effects: [{check: damage, value: 1, when: {weapon: [chosen]}, unless: {weapon: [ranged]}}]
  killing_hands:
    text: Unarmed attacks are magical, and do Physical damage when the adept calls on this power.
    effects: [{grant: [Lethal Blows], judgement: true}]
  lethal_blows:
    text: Unarmed damage is Physical. Killing Hands and reinforced bones give this.
  mystic_armor:
    aliases: [Mystic Armour]
    text: Its armour is already in the sheet's number, so it adds nothing more.
  pain_resistance:
    requires: rating
    text: The wound modifier ignores as many boxes as the rating, on each monitor.
    effects: [{check: ignored_boxes, value: rating}]
  spell_resistance:
    requires: rating
    text: The rating adds dice against spells.
    effects:
      - {check: [defence, resist], value: rating, when: {weapon: [spell]}}
      - {check: soak, value: rating, when: {using: [area_spell]}}

  # A spirit's powers.
  materialization:
    aliases: [Materialisation]
    text: In the physical world, a spirit adds its Force and its Reaction to its initiative dice.
    effects: [{check: initiative, set: force_and_reaction}]
  immunity_to_normal_weapons:
    title: Immunity to Normal Weapons
    aliases: [Immunity (Normal Weapons)]
    text: >-
      Against anything but a spell, a weapon focus or Killing Hands, it has hardened armour of twice its Magic. This
      also stops damage that only equals the armour after AP.

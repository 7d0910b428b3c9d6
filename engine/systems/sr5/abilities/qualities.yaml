defaults: {kind: quality}
abilities:
  high_pain_tolerance:
    requires: rating
    text: The wound modifier ignores as many boxes as the rating, on each monitor.
    effects: [{check: ignored_boxes, value: rating}]
  low_pain_tolerance:
    text: The wound modifier is -1 for every 2 boxes, not every 3.
    effects: [{check: boxes_per_penalty, set: 2}]
---
defaults: {kind: quality, since: 2}
abilities:
  ambidextrous:
    text: There is no penalty for using the off hand.
    effects: [{check: attack, cancels: [sr5.ranged.offhand, sr5.melee.offhand]}]
  toughness:
    text: +1 die to soak damage.
    effects: [{check: soak, value: 1}]
  will_to_live:
    title: Will to Live
    requires: rating
    text: The character survives as many more boxes of overflow as the rating.
    effects: [{check: overflow, value: rating}]
  catlike:
    text: +2 dice on Sneaking.
    effects: [{check: any, value: 2, when: {using: [sneaking]}}]
  natural_athlete:
    text: +2 dice on Running and Gymnastics.
    effects: [{check: any, value: 2, when: {using: [running, gymnastics]}}]
  first_impression:
    text: +2 dice on social skills when meeting someone for the first time.
    effects:
      - check: any
        value: 2
        judgement: true
        when: {using: [con, etiquette, impersonation, instruction, intimidation, leadership, negotiation, performance]}
  quick_healer:
    text: +2 dice on tests to heal this character, by rest, first aid, medicine or a spell.
    effects: [{check: healing, value: 2}]
  magic_resistance:
    aliases: [Magical Resistance]
    requires: rating
    text: >-
      The rating adds dice against spells. The character also rolls that many dice against a helpful spell, and each
      hit cancels one of the caster's.
    effects:
      - {check: [defence, resist], value: rating, when: {weapon: [spell]}}
      - {check: soak, value: rating, when: {using: [area_spell]}}
  focused_concentration:
    requires: rating
    text: One spell with a Force no higher than the rating is sustained without the penalty.
  codeslinger:
    text: +2 dice on the chosen Matrix action.
    effects: [{check: [test, assist], value: 2, judgement: true, when: {using: &matrix [computer, cybercombat, electronic_warfare, hacking, hardware, software]}}]
  codeblock:
    text: -2 dice on the chosen Matrix action.
    effects: [{check: [test, assist], value: -2, judgement: true, when: {using: *matrix}}]
  combat_paralysis:
    text: -3 dice on surprise tests. The first initiative score of a combat is halved, rounded up.
    effects: [{check: surprise, value: -3}]
  magician:
    aliases: [Adept, Mystic Adept, Aspected Magician]
    title: Awakened
    text: The sheet's Magic, spells and powers already say what the character can do.
  technomancer:
    text: The sheet's Resonance and skills already say what the character can do.

# Weapon qualities. What their effects leave out is carried out by the code: search for `Quality.TEARING`, say.
# Effects apply in this order, which the log shows.
defaults: {kind: quality, on_item: true}
abilities:
  accurate:
    text: >-
      A further +10 when aimed. An aimed single shot from a basic weapon adds 1d10 at three degrees and 2d10 at five,
      which cannot cause Righteous Fury.
  anti_plant:
    title: Anti-Plant
    text: It damages only what is tagged plant.
  balanced:
    text: +10 to parry.
    effects: [{check: evade, value: 10}]
  blast:
    requires: rating
    text: Everyone within X metres takes one hit, from a shared damage roll. A miss lands 1d5 metres away.
  concussive:
    requires: rating
    text: >-
      The target tests Toughness at -10 times X or is stunned a round per degree of failure, and falls if the damage
      taken exceeds its Strength bonus.
  defensive:
    text: +15 to parry and -10 to attack.
    effects:
      - {check: evade, value: 15}
      - {check: attack, value: -10}
  felling:
    requires: rating
    text: It ignores X points of Unnatural Toughness.
  flame:
    text: The target tests Agility or catches fire.
  flexible:
    text: It cannot be parried.
  inaccurate:
    text: Aiming gives no bonus.
  overheats:
    text: >-
      Instead of jamming, it overheats on 91 or more: its user drops it or takes its damage to an arm, and it cannot
      fire next round.
    effects: [{check: jam, at_most: 91}]
  power_field:
    on_item: null
    text: >-
      On 26 or more, its parry destroys a weapon that has neither this quality nor Force. As gear, it is a force field
      of rating 80 that does not work in melee or within 1 m, and gives -20 to Stealth.
    effects:
      - {check: field, at_least: 80, when: {weapon: [ranged, psychic]}, unless: {within: 1}}
      - {check: any, value: -20, when: {using: [stealth]}}
    changes:
      - since: 2
        text: A power field can also be worn, as a force field.
        was: On 26 or more, its parry destroys a weapon that lacks this quality.
        effects: []
  primitive:
    requires: rating
    text: Each damage die counts at most X.
    effects: [{check: damage_die, at_most: rating, unless: {abilities: [mono]}}]
  proven:
    requires: rating
    text: Each damage die counts at least X.
    effects: [{check: damage_die, at_least: rating}]
  razor_sharp:
    text: Penetration doubles at three degrees or more.
    effects: [{check: penetration, multiply: 2, when: {score: 3}}]
  melta:
    text: Penetration doubles at short range or closer.
    effects: [{check: penetration, multiply: 2, when: {range: [point_blank, short]}}]
  recharge:
    text: It fires every other round.
  reliable:
    text: It jams only on 100.
    effects: [{check: jam, set: 100}]
  scatter:
    text: +10 to hit at short range or closer, +3 damage at point blank, and -3 beyond short range.
    effects:
      - {check: attack, value: 10, when: {range: [point_blank, short]}}
      - {check: damage, value: 3, when: {range: [point_blank]}}
      - {check: damage, value: -3, when: {range: [normal, long, extreme]}}
  spray:
    text: >-
      There is no test to hit: all in its cone pass Agility or are hit in the body. It jams on a damage die of 9 unless
      it is reliable.
  storm:
    text: It doubles its hits and the ammunition spent.
  tearing:
    text: It rolls one more damage die and drops the lowest.
  toxic:
    requires: rating
    text: A target that it damages tests Toughness at -10 times X or takes 1d10 more.
  twin_linked:
    title: Twin-Linked
    text: +20 to hit and one more hit at two degrees, for double the ammunition and reload time.
    effects: [{check: attack, value: 20}]
  unbalanced:
    text: -10 to parry, and it cannot make a Lightning Attack.
    effects: [{check: evade, value: -10}]
  unreliable:
    text: It jams on 91 or more.
    effects: [{check: jam, at_most: 91, unless: {abilities: [good_craftsmanship]}}]
  unwieldy:
    text: It cannot parry or make a Lightning Attack.
  vengeful:
    requires: rating
    text: It causes Righteous Fury on a natural X or more.
---
defaults: {kind: quality, on_item: true, since: 2}
abilities:
  corrosive:
    text: The location that it hits loses 1d10 armour. Any excess is damage that Toughness does not reduce.
  crippling:
    requires: rating
    text: >-
      Until it is fully healed, a target that it wounds takes X rending damage, which nothing reduces, after each turn in
      which it takes more than a half action.
  double_strength:
    text: It adds the Strength bonus to its damage twice.
    effects: [{check: damage, value: strength_bonus}]
  flash:
    origin: our_default
    text: Those who are hit test Agility at +10 or are blinded for a round per degree of failure.
  force:
    text: >-
      A psyker adds its psy rating to the damage and penetration, and the damage is energy. After wounding, the psyker can
      channel its will through it. A power field cannot destroy it.
    origin: our_default
    effects: [{check: [damage, penetration], value: psy_rating}]
  hallucinogenic:
    requires: rating
    text: >-
      The target tests Toughness at -10 times X, or suffers a random delusion for 1 round and 1 more per degree of
      failure.
  haywire:
    requires: rating
    text: >-
      It disrupts technology within X metres. On a d10, 3-4 gives -10 to powered weapons and vehicles, 5-6 gives -20, and 7
      or more stops them. It is one step weaker each round. On 9-10, it first stays at its worst for 1d5 rounds.
  indirect:
    requires: rating
    text: >-
      Firing takes a full action, at -10, and needs no line of sight. A hit lands 1d10 minus the BS bonus metres away, and
      a miss Xd10 metres away.
    effects: [{check: attack, value: -10}]
  lance:
    text: Its penetration is added again for each degree of success.
    effects: [{check: penetration, multiply: {of: score, plus: 1}}]
  maximal:
    origin: our_default
    text: >-
      On the maximal setting, it has 10 m more range, 1d10 more damage, 2 more penetration and 2 m more of any blast. It
      then uses three times the ammunition, and must recharge.
    effects:
      - {check: range, value: 10, when: {using: [maximal]}}
      - {check: damage_dice, value: 1, when: {using: [maximal]}}
      - {check: [penetration, blast], value: 2, when: {using: [maximal]}}
      - {check: ammunition, multiply: 3, when: {using: [maximal]}}
      - {grant: [recharge], when: {using: [maximal]}}
  ogryn_proof:
    title: Ogryn-Proof
    text: A Clumsy character can use it.
  sanctified:
    text: Its damage is holy, so the Daemonic trait does not reduce it.
  shocking:
    text: A target that it wounds tests Toughness or is stunned for a round per degree of failure.
  smoke:
    requires: rating
    origin: our_default
    text: It leaves a cloud X metres across for 1d10+10 rounds. Shots into it or out of it are at -20.
  snare:
    requires: rating
    text: >-
      The target tests Agility at -10 times X or is helpless. Breaking free takes a full action and a Strength or Agility
      test with the same penalty.
  variable_setting:
    aliases: [Variable Settings, Las Weapon Variable Setting]
    origin: our_default
    text: >-
      Every las pistol and basic las weapon has it. Overcharge gives +1 damage for 2 charges a shot. Overload gives +2
      damage and +2 penetration for 4 charges, and the weapon then jams on 91 or more.
    effects:
      - {check: damage, value: 1, when: {using: [overcharge]}, label: overcharge}
      - {check: ammunition, multiply: 2, when: {using: [overcharge]}, label: overcharge}
      - {check: [damage, penetration], value: 2, when: {using: [overload]}, label: overload}
      - {check: ammunition, multiply: 4, when: {using: [overload]}, label: overload}
      - {check: jam, at_most: 91, when: {using: [overload]}, label: overload}
---
defaults: {kind: craftsmanship, on_item: true, since: 2}
abilities:
  poor_craftsmanship:
    text: A melee weapon is at -10. A gun jams on 91 or more, or on every miss if it is also unreliable.
    effects:
      - {check: [attack, evade], value: -10, when: {weapon: [melee]}}
      - {check: jam, at_most: 91}
  good_craftsmanship:
    text: A melee weapon is at +5. A gun jams only on 100, or just stops being unreliable if it was.
    effects:
      - {check: [attack, evade], value: 5, when: {weapon: [melee]}}
      - {check: jam, set: 100, unless: {abilities: [unreliable]}}
  best_craftsmanship:
    text: A melee weapon is at +10, and does 1 more damage. A gun never jams or overheats.
    effects:
      - {check: [attack, evade], value: 10, when: {weapon: [melee]}}
      - {check: damage, value: 1, when: {weapon: [melee]}}
      - {check: jam, at_least: 101}

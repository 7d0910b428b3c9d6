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
    text: On 26 or more, its parry destroys a weapon that lacks this quality.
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
    effects: [{check: jam, at_most: 91}]
  unwieldy:
    text: It cannot parry or make a Lightning Attack.
  vengeful:
    requires: rating
    text: It causes Righteous Fury on a natural X or more.

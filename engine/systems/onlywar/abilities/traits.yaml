# Traits. One with a `rule` and no `text` is carried out by the code that defines that rule.
defaults: {kind: trait, since: 2}
abilities:
  size: {rule: onlywar.size}
---
defaults: {kind: trait, since: 2, rule: onlywar.unnatural, requires: rating}
abilities:
  unnatural_weapon_skill: {aliases: [Unnatural WS, Unnatural Characteristic Weapon Skill]}
  unnatural_ballistic_skill: {aliases: [Unnatural BS, Unnatural Characteristic Ballistic Skill]}
  unnatural_strength: {aliases: [Unnatural S, Unnatural Characteristic Strength]}
  unnatural_toughness: {aliases: [Unnatural T, Unnatural Characteristic Toughness]}
  unnatural_agility: {aliases: [Unnatural Ag, Unnatural Characteristic Agility]}
  unnatural_intelligence: {aliases: [Unnatural Int, Unnatural Characteristic Intelligence]}
  unnatural_perception: {aliases: [Unnatural Per, Unnatural Characteristic Perception]}
  unnatural_willpower: {aliases: [Unnatural WP, Unnatural Characteristic Willpower]}
  unnatural_fellowship: {aliases: [Unnatural Fel, Unnatural Characteristic Fellowship]}
---
defaults: {kind: trait, since: 2}
abilities:
  auto_stabilised:
    title: Auto-Stabilised
    aliases: [Auto-Stabilized]
    text: Heavy weapons are always braced.
    effects: [{check: attack, cancels: [onlywar.brace]}]
  brutal_charge:
    requires: rating
    text: A charge does X more damage.
    effects: [{check: damage, value: rating, when: {using: [charge]}}]
  clumsy:
    text: The character can fire only guns that are Ogryn-Proof.
  flyer:
    requires: rating
    text: X replaces the Agility bonus for movement.
    effects: [{check: move, set: rating}]
  hoverer:
    requires: rating
    text: X replaces the Agility bonus for movement.
    effects: [{check: move, set: rating}]
  crawler:
    text: Movement is halved, rounding up.
    effects: [{check: move, divide: 2, round: up}]
  quadruped:
    text: Movement is doubled.
    effects: [{check: move, multiply: 2}]
  daemonic:
    requires: rating
    text: The Toughness bonus is X higher, except against force weapons, psychic powers, holy weapons and daemons.
    effects: [{check: toughness, value: rating, unless: {using: [holy]}}]
  dark_sight:
    text: There is no penalty for darkness.
    effects: [{check: attack, cancels: [onlywar.darkness]}]
  fear: {rule: onlywar.fear, requires: rating}
  from_beyond:
    text: The creature ignores Fear, pinning, insanity and powers that affect the mind.
  machine:
    requires: rating
    text: X armour everywhere, on top of worn armour. It does not add to Natural Armour.
    effects: [{check: natural_armour, at_least: rating}]
  natural_armour:
    aliases: [Natural Armor]
    requires: rating
    text: X armour everywhere, on top of worn armour. It does not add to Machine.
    effects: [{check: natural_armour, at_least: rating}]
  natural_weapons:
    text: Unarmed attacks do 1d10 damage and are Primitive (7). The creature counts as armed.
  deadly_natural_weapons:
    aliases: [Deadly Natural Weapon]
    text: Unarmed attacks do 1d10 damage. The creature counts as armed.
  psyker: {rule: onlywar.psychic.focus, aliases: [Sanctioned, Sanctioned Psyker]}
  regeneration:
    requires: rating
    text: At the start of each turn, passing a Toughness test heals X damage.
  sturdy:
    origin: our_default
    text: +20 to resist a grapple, a knock-down or a takedown.
    effects: [{check: any, value: 20, when: {using: [against_grapple, against_knock_down, against_takedown]}}]

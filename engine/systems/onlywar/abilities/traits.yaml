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

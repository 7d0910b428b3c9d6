# Spells and spirits. A table can change them, or add its own, under `data` in a table file.
data:
  spells:
    manabolt: {kind: direct, mana: true, drain: -3}
    manaball: {kind: direct, mana: true, area: true}
    stunbolt: {kind: direct, mana: true, drain: -3, damage_type: stun}
    stunball: {kind: direct, mana: true, area: true, damage_type: stun}
    powerbolt: {kind: direct, drain: -3}
    powerball: {kind: direct, area: true}
    clout: {kind: indirect, drain: -3, damage_type: stun}
    blast: {kind: indirect, area: true, damage_type: stun}
    flamethrower: {kind: indirect, drain: -3}
    fireball: {kind: indirect, drain: -1, area: true}
    lightning_bolt: {kind: indirect, drain: -3, electric: true}
    ball_lightning: {kind: indirect, drain: -1, area: true, electric: true}
    heal: {kind: heal, category: health, mana: true, drain: -4, touch: true, essence: true}
    stabilize: {kind: stabilise, category: health, mana: true, drain: -4, touch: true}
    increase_reflexes: {kind: sustained, category: health, touch: true, essence: true, adds_to: [initiative]}
    increase_body: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [body]}
    increase_agility: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [agility]}
    increase_reaction: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [reaction]}
    increase_strength: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [strength]}
    increase_willpower: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [willpower]}
    increase_logic: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [logic]}
    increase_intuition: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [intuition]}
    increase_charisma: {kind: sustained, category: health, drain: -3, touch: true, essence: true, adds_to: [charisma]}
    armor: {kind: sustained, category: manipulation, drain: -2, adds_to: [armour]}
    combat_sense: {kind: sustained, category: detection, mana: true, touch: true, adds_to: [defence, surprise]}
    improved_invisibility: {kind: sustained, category: illusion, drain: -1, adds_to: [invisibility]}

  # What each kind of spirit adds to its Force.
  spirits:
    air: {body: -2, agility: 3, reaction: 4, strength: -3}
    beasts: {body: 2, agility: 1, strength: 2}
    earth: {body: 4, agility: -2, reaction: -1, strength: 4, logic: -1}
    fire: {body: 1, agility: 2, reaction: 3, strength: -2, intuition: 1}
    man: {body: 1, reaction: 2, strength: -2, intuition: 1}
    water: {agility: 1, reaction: 2}

# Ready-made weapons, armour and characters. Where marked, the figures are our own. Check the rest against your book.
armoury:
  ares_predator: {category: heavy_pistol, accuracy: 5, damage: 8, ap: -1, modes: [sa], clip: 15, smartgun: true}
  ruger_super_warhawk: {category: heavy_pistol, accuracy: 5, damage: 9, ap: -2, modes: [ss], clip: 6, feed: cylinder}
  ingram_smartgun: {category: smg, accuracy: 4, damage: 8, modes: [bf, fa], recoil_compensation: 2, clip: 32, smartgun: true}
  ak_97: {category: assault_rifle, accuracy: 5, damage: 10, ap: -2, modes: [sa, bf, fa], clip: 38}
  ares_alpha: {category: assault_rifle, accuracy: 5, damage: 11, ap: -2, modes: [sa, bf, fa], recoil_compensation: 2, clip: 42, smartgun: true}
  defiance_t250: {category: shotgun, accuracy: 4, damage: 10, ap: -1, modes: [ss, sa], clip: 5, feed: magazine}
  katana: {category: melee, skill: blades, specialisation: swords, accuracy: 7, damage: 3, ap: -3, reach: 1}
  combat_knife: {category: melee, skill: blades, specialisation: knives, accuracy: 6, damage: 2, ap: -3}
  stun_baton: {category: melee, skill: clubs, specialisation: batons, accuracy: 4, damage: 9, damage_type: stun, ap: -5, reach: 1, electric: true, flat_damage: true}
  unarmed: {category: melee, skill: unarmed_combat, damage_type: stun}
  # These five use our own figures.
  light_pistol: {category: light_pistol, accuracy: 6, damage: 7, modes: [sa], clip: 12}
  throwing_knife: {category: thrown_knife, damage: 1, ap: -1, clip: 3}
  fire_bolt: {category: spell}
  lightning: {category: spell, electric: true}
  force_blow: {category: spell, damage_type: stun}
  # Explosives. How many are carried, and the launchers' Accuracy and clips, are our own figures.
  flash_bang_grenade: {category: grenade, damage: 10, damage_type: stun, ap: -4, radius: 10, clip: 3}
  fragmentation_grenade: {category: grenade, damage: 18, ap: 5, falloff: 1, clip: 3}
  high_explosive_grenade: {category: grenade, damage: 16, ap: -2, falloff: 2, clip: 3}
  gas_grenade: {category: grenade, radius: 10, clip: 3}
  smoke_grenade: {category: grenade, radius: 10, clip: 3}
  thermal_smoke_grenade: {category: grenade, radius: 10, clip: 3}
  flash_bang_grenade_launcher: {category: grenade_launcher, accuracy: 4, damage: 10, damage_type: stun, ap: -4, radius: 10, clip: 6}
  fragmentation_grenade_launcher: {category: grenade_launcher, accuracy: 4, damage: 18, ap: 5, falloff: 1, clip: 6}
  high_explosive_grenade_launcher: {category: grenade_launcher, accuracy: 4, damage: 16, ap: -2, falloff: 2, clip: 6}
  anti_vehicle_missile: {category: missile_launcher, accuracy: 5, damage: 24, ap: -4, falloff: 4, accessories: [Anti-Vehicle], clip: 1, feed: muzzle}
  fragmentation_missile: {category: missile_launcher, accuracy: 5, damage: 23, ap: 5, falloff: 1, clip: 1, feed: muzzle}
  high_explosive_missile: {category: missile_launcher, accuracy: 5, damage: 21, ap: -2, falloff: 2, clip: 1, feed: muzzle}
  anti_vehicle_rocket: {category: missile_launcher, accuracy: 5, damage: 24, ap: -4, falloff: 4, accessories: [Anti-Vehicle], scatter: 5, clip: 1, feed: muzzle}
  fragmentation_rocket: {category: missile_launcher, accuracy: 5, damage: 23, ap: 5, falloff: 1, scatter: 5, clip: 1, feed: muzzle}
  high_explosive_rocket: {category: missile_launcher, accuracy: 5, damage: 21, ap: -2, falloff: 2, scatter: 5, clip: 1, feed: muzzle}

armour:
  clothing: {worn: 6}
  vest: {worn: 9}
  lined_coat: {worn: 9}
  jacket: {worn: 12}
  full_body: {worn: 15}
  helmet: {accessories: 2}
  shield: {accessories: 6}

# All of these characters use our own figures.
roster:
  street_samurai:
    {body: 5, agility: 6, reaction: 6, strength: 5, intuition: 4, edge: 3, essence: 1, initiative_dice: 3, armour: [jacket],
     skills: {automatics: 6, pistols: 5, blades: 6, gymnastics: 3, running: 3, perception: 3, sneaking: 3},
     vision: [low_light, flare_compensation, image_magnification], smartlink: implanted,
     weapons: {rifle: ares_alpha, pistol: ares_predator, katana: katana}}
  troll_enforcer:
    {metatype: troll, body: 9, agility: 4, strength: 9, logic: 2, charisma: 2, edge: 2, armour: [jacket, helmet],
     skills: {automatics: 4, longarms: 4, unarmed_combat: 6, intimidation: 4, running: 2}, vision: [thermographic],
     weapons: {rifle: ak_97, shotgun: defiance_t250}}
  street_mage:
    {metatype: elf, reaction: 4, strength: 2, willpower: 5, logic: 5, intuition: 4, charisma: 4, magic: 6, armour: [lined_coat],
     skills: {spellcasting: 6, pistols: 2, perception: 4}, vision: [low_light],
     weapons: {fire_bolt: fire_bolt, lightning: lightning, pistol: light_pistol}}
  combat_mage:
    {metatype: elf, reaction: 4, strength: 2, willpower: 5, logic: 5, intuition: 4, charisma: 4, magic: 6, armour: [lined_coat],
     tradition: hermetic, qualities: [Magician, Low-Light Vision, Focused Concentration 4], gear: [Medkit 3],
     skills: {spellcasting: 6, counterspelling: 5, summoning: 5, first_aid: 3, medicine: 2, pistols: 2, perception: 4},
     spells: [Manabolt, Stunbolt, Lightning Bolt, Fireball, Heal, Increase Reflexes, Armor, Improved Invisibility],
     weapons: {pistol: light_pistol}}
  adept:
    {body: 4, agility: 6, reaction: 6, strength: 5, willpower: 4, intuition: 5, magic: 6, initiative_dice: 3, armour: [jacket],
     qualities: [Adept, Natural Athlete, Toughness],
     powers: [Improved Reflexes 2, Combat Sense 2, Improved Ability (Unarmed Combat) 2, Critical Strike (Unarmed Combat), Killing Hands],
     skills: {unarmed_combat (Blocking): 6, blades: 5, throwing_weapons: 5, gymnastics: 4, running: 3, sneaking: 4, perception: 3},
     weapons: {katana: katana, knives: throwing_knife, flash_bang: flash_bang_grenade}}
  face:
    {agility: 4, willpower: 4, intuition: 4, charisma: 6, edge: 5, armour: [vest], smartlink: worn,
     skills: {con: 6, negotiation: 6, etiquette: 5, pistols: 4, perception: 4}, weapons: {pistol: ares_predator}}
  ganger:
    {grunt: true, body: 4, agility: 4, strength: 4, logic: 2, edge: 0, armour: [vest], tags: [gang],
     skills: {pistols: 3, blades: 4, unarmed_combat: 3}, weapons: {pistol: light_pistol, knife: combat_knife}}
  security_guard:
    {grunt: true, body: 4, agility: 4, reaction: 4, edge: 0, armour: [jacket], tags: [security], smartlink: worn,
     skills: {automatics: 3, clubs: 3, perception: 3}, vision: [flare_compensation],
     weapons: {smg: ingram_smartgun, baton: stun_baton}}
  security_lieutenant:
    {like: security_guard, grunt: false, reaction: 5, intuition: 4, willpower: 4, edge: 2, initiative_dice: 2,
     armour: [full_body, helmet], skills: {automatics: 5, gymnastics: 3, leadership: 4}, weapons: {rifle: ares_alpha, smg: null}}

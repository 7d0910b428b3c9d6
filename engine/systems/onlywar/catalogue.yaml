# Starter weapons and sheets. Those marked "ours" are our own figures; check the rest against your book.
armoury:
  lasgun: {category: basic, group: las, range: 100, semi: 3, damage: 1d10+3, damage_type: energy, clip: 60, qualities: [reliable]}
  laspistol: {category: pistol, group: las, range: 30, semi: 2, damage: 1d10+2, damage_type: energy, clip: 30, reload: 1, qualities: [reliable]}
  long_las: {category: basic, group: las, range: 150, damage: 1d10+3, damage_type: energy, penetration: 1, clip: 40, qualities: [accurate, reliable, felling(4)]}
  autogun: {category: basic, group: solid_projectile, range: 100, semi: 3, full: 10, damage: 1d10+3, clip: 30}
  heavy_bolter: {category: heavy, group: bolt, range: 150, single: false, full: 6, damage: 1d10+8, damage_type: explosive, penetration: 5, clip: 60, qualities: [tearing]}
  multilaser: {category: heavy, group: las, range: 150, single: false, full: 5, damage: 2d10+10, damage_type: energy, penetration: 2, clip: 100, reload: 4, qualities: [reliable]}
  frag_grenade: {category: thrown, damage: 2d10, damage_type: explosive, clip: 1, qualities: [blast(3)]}
  anti_plant_grenade: {category: thrown, damage: 3d10, damage_type: energy, clip: 1, qualities: [blast(3), anti_plant]}
  chainsword: {category: melee, group: chain, damage: 1d10+2, damage_type: rending, penetration: 2, qualities: [tearing, balanced]}
  knife: {category: melee, group: low_tech, damage: 1d5, damage_type: rending}
  # Ours.
  shotgun: {category: basic, group: solid_projectile, range: 30, damage: 1d10+4, clip: 8, reload: 4, qualities: [scatter]}
  flamer: {category: basic, group: flame, range: 20, damage: 1d10+4, damage_type: energy, penetration: 2, clip: 6, reload: 4, qualities: [flame, spray]}
  plasma_gun: {category: basic, group: plasma, range: 90, semi: 2, damage: 1d10+7, damage_type: energy, penetration: 6, clip: 40, reload: 10, qualities: [overheats]}
  krak_grenade: {category: thrown, damage: 2d10+4, damage_type: explosive, penetration: 6, clip: 1, qualities: [concussive(0)]}
  slugga: {category: pistol, group: solid_projectile, range: 20, semi: 3, damage: 1d10+4, clip: 18, qualities: [inaccurate, unreliable]}
  shoota: {category: basic, group: solid_projectile, range: 60, semi: 3, full: 10, damage: 1d10+4, clip: 30, qualities: [inaccurate, unreliable]}
  big_shoota: {category: heavy, group: solid_projectile, range: 120, single: false, full: 7, damage: 2d10+3, penetration: 1, clip: 120, qualities: [inaccurate, unreliable]}
  choppa: {category: melee, group: low_tech, damage: 1d10+1, damage_type: rending, penetration: 2, qualities: [unbalanced]}
  stikkbomb: {category: thrown, damage: 2d10+2, damage_type: explosive, clip: 1, qualities: [blast(2), unreliable]}

roster:
  chimera: {kind: vehicle, armour: {front: 30, side: 22, rear: 16}, integrity: 35, speed: 15, size: 7, crew: 3, passengers: 12, weapons: [multilaser, heavy_bolter]}
  sentinel: {kind: vehicle, armour: {front: 25, side: 15, rear: 15}, integrity: 20, speed: 10, manoeuvrability: 10, size: 6, enclosed: false, weapons: [multilaser]}
  # Ours.
  cargo_truck: {kind: vehicle, armour: {front: 14, side: 12, rear: 10}, integrity: 20, speed: 18, size: 6, crew: 2, passengers: 8, tyres: 4, weapons: [multilaser]}
  ork_trukk: {kind: vehicle, armour: {front: 16, side: 12, rear: 10}, integrity: 18, speed: 18, size: 6, crew: 2, passengers: 10, enclosed: false, tyres: 4, tags: [ork], weapons: [big_shoota]}
  sandbags: {kind: cover, armour: 8}
  barricade: {kind: cover, armour: 12}
  rockcrete_wall: {kind: cover, armour: 16, full_body: true}
  guardsman:
    {weapon_skill: 33, ballistic_skill: 35, strength: 32, toughness: 33, agility: 32, wounds: 12, armour: 4, fate: 2,
     skills: {awareness: 0, dodge: 0}, training: [las, low_tech], weapons: [lasgun, knife, frag_grenade]}
  medic: {like: guardsman, intelligence: 42, skills: {medicae: 10}}
  heavy_gunner: {like: guardsman, strength: 40, training: [las, low_tech, bolt, heavy], weapons: {heavy_bolter: heavy_bolter, lasgun: null}}
  operator: {like: guardsman, agility: 40, skills: {operate: 10}}
  sergeant: {like: guardsman, weapon_skill: 40, skills: {parry: 0}, training: [las, low_tech, chain], weapons: {laspistol: laspistol, chainsword: chainsword, lasgun: null}}
  comrade: {tier: troop, wounds: 6, armour: 4, training: [las, low_tech], weapons: [lasgun, knife]}
  ork_boy:
    {tier: troop, weapon_skill: 37, ballistic_skill: 20, strength: 46, toughness: 44, intelligence: 22, willpower: 26,
     fellowship: 20, wounds: 12, armour: {body: 2}, unnatural: {toughness: 2}, tags: [ork], skills: {parry: 0},
     training: [solid_projectile, low_tech], weapons: [shoota, choppa]}
  ork_nob:
    {like: ork_boy, tier: elite, weapon_skill: 45, strength: 52, toughness: 50, willpower: 32, wounds: 24, size: 5,
     armour: {body: 4}, talents: [swift_attack, crushing_blow, true_grit], weapons: {slugga: slugga, shoota: null}}
  gretchin:
    {tier: troop, weapon_skill: 18, ballistic_skill: 33, strength: 18, toughness: 18, agility: 44, willpower: 20, wounds: 6,
     size: 3, tags: [ork, gretchin], skills: {dodge: 0, stealth: 10}, training: [solid_projectile, low_tech], weapons: [slugga, knife]}

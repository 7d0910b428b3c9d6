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
  lascarbine: {category: basic, group: las, range: 75, semi: 2, damage: 1d10+3, damage_type: energy, clip: 60, reload: 1, qualities: [reliable]}
  hot_shot_lasgun: {category: basic, group: las, range: 60, semi: 3, damage: 1d10+4, damage_type: energy, penetration: 7, clip: 30, reload: 4}
  lascannon: {category: heavy, group: las, range: 300, damage: 5d10+10, damage_type: energy, penetration: 10, clip: 5, reload: 4, qualities: [proven(3)]}
  autopistol: {category: pistol, group: solid_projectile, range: 30, full: 6, damage: 1d10+2, clip: 18}
  stub_automatic: {category: pistol, group: solid_projectile, range: 30, semi: 3, damage: 1d10+3, clip: 9}
  sniper_rifle: {category: basic, group: solid_projectile, range: 200, damage: 1d10+4, penetration: 3, clip: 20, qualities: [accurate, reliable]}
  combat_shotgun: {category: basic, group: solid_projectile, range: 30, semi: 3, damage: 1d10+4, clip: 18, qualities: [scatter]}
  ripper_gun: {category: heavy, group: solid_projectile, range: 30, full: 6, damage: 1d10+8, clip: 48, reload: 4, qualities: [ogryn_proof, scatter]}
  heavy_stubber: {category: heavy, group: solid_projectile, range: 100, single: false, full: 8, damage: 1d10+4, penetration: 3, clip: 75, reload: 4, qualities: [ogryn_proof]}
  autocannon: {category: heavy, group: solid_projectile, range: 300, semi: 3, damage: 3d10+8, penetration: 6, clip: 20, reload: 4, qualities: [ogryn_proof, reliable]}
  bolt_pistol: {category: pistol, group: bolt, range: 30, semi: 2, damage: 1d10+5, damage_type: explosive, penetration: 4, clip: 8, qualities: [tearing]}
  boltgun: {category: basic, group: bolt, range: 100, semi: 3, damage: 1d10+5, damage_type: explosive, penetration: 4, clip: 24, qualities: [tearing]}
  meltagun: {category: basic, group: melta, range: 20, damage: 2d10+10, damage_type: energy, penetration: 12, clip: 5, qualities: [melta]}
  plasma_pistol: {category: pistol, group: plasma, range: 30, semi: 2, damage: 1d10+6, damage_type: energy, penetration: 6, clip: 10, reload: 6, qualities: [maximal, overheats]}
  heavy_flamer: {category: heavy, group: flame, range: 30, damage: 1d10+5, damage_type: energy, penetration: 4, clip: 10, reload: 4, qualities: [flame, spray]}
  grenade_launcher:
    category: basic
    group: launcher
    range: 60
    damage: 0
    clip: 6
    reload: 4
    loads:
      frag: {damage: 2d10, qualities: [blast(3)]}
      krak: {damage: 2d10+4, penetration: 6, qualities: [concussive(0)]}
      smoke: {qualities: [smoke(6)]}
      stun: {qualities: [blast(3), concussive(2)]}
  missile_launcher:
    category: heavy
    group: launcher
    range: 300
    damage: 0
    clip: 1
    loads:
      frag: {damage: 2d10+2, penetration: 2, qualities: [blast(5)]}
      krak: {damage: 3d10+8, penetration: 8, qualities: [concussive(3), proven(2)]}
  mortar:
    category: heavy
    group: launcher
    min_range: 50
    range: 300
    damage: 0
    clip: 1
    qualities: [inaccurate, indirect(2)]
    loads:
      frag: {damage: 2d10, penetration: 3, qualities: [blast(5)]}
      smoke: {qualities: [smoke(6)]}
  smoke_grenade: {category: thrown, damage: 0, clip: 1, qualities: [smoke(6)]}
  stun_grenade: {category: thrown, damage: 0, clip: 1, qualities: [blast(3), concussive(2)]}
  hallucinogen_grenade: {category: thrown, damage: 0, clip: 1, qualities: [blast(6), hallucinogenic(2)]}
  photon_flash_grenade: {category: thrown, damage: 0, clip: 1, qualities: [blast(10), flash]}
  sword: {category: melee, group: low_tech, damage: 1d10, damage_type: rending, qualities: [balanced]}
  spear: {category: melee, group: low_tech, damage: 1d10, damage_type: rending, qualities: [primitive(8)]}
  power_sword: {category: melee, group: power, damage: 1d10+5, damage_type: energy, penetration: 5, qualities: [balanced, power_field]}
  power_fist: {category: melee, group: power, damage: 2d10, damage_type: energy, penetration: 9, qualities: [double_strength, power_field, unwieldy]}
  power_maul: {category: melee, group: power, damage: 1d10+1, damage_type: energy, penetration: 2, qualities: [shocking]}
  force_staff: {category: melee, group: low_tech, damage: 1d10, penetration: 2, qualities: [force]}
  # Ours.
  shotgun: {category: basic, group: solid_projectile, range: 30, damage: 1d10+4, clip: 8, reload: 4, qualities: [scatter]}
  flamer: {category: basic, group: flame, range: 20, damage: 1d10+4, damage_type: energy, penetration: 2, clip: 6, reload: 4, qualities: [flame, spray]}
  plasma_gun: {category: basic, group: plasma, range: 90, semi: 2, damage: 1d10+7, damage_type: energy, penetration: 6, clip: 40, reload: 10, qualities: [maximal, overheats]}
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
  psyker:
    {like: guardsman, willpower: 45, perception: 38, psy_rating: 2, skills: {psyniscience: 0}, powers: [Smite],
     gear: [Psy Focus], weapons: {laspistol: laspistol, force_staff: force_staff, lasgun: null, frag_grenade: null}}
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

about: |
  A squad holds the sandbags: Kara and the psyker Mira (ann), and Dorn and Sergeant Voss with a Comrade (bob). Three orks
  are coming, and only the GM sees a fourth. Try:
    ann   attack actor: kara, target: ork1, weapon: lasgun, mode: semi
    bob   suppress actor: dorn, targets: [ork1, ork2], weapon: autogun, mode: full
    ann   manifest actor: mira, power: smite, level: unfettered, target: ork2
    bob   order actor: voss, order: get_them
    gm    attack actor: ork3, target: kara, weapon: shoota
system: onlywar
players: [ann, bob]
steps:
  - {type: add_piece, id: sandbags, name: Sandbags, open: true, at: [0, 1], sheet: {kind: cover, armour: 8}}
  - type: add_piece
    id: kara
    name: Kara
    owner: ann
    at: [0, 0]
    sheet:
      ballistic_skill: 42
      agility: 36
      willpower: 35
      wounds: 12
      armour: 4
      skills: {dodge: 0}
      training: [las]
      hatred: [ork]
      weapons:
        lasgun: {category: basic, group: las, range: 100, semi: 3, damage: 1d10+3, damage_type: energy,
                 clip: 60, reload: 2, qualities: [reliable]}
  - type: add_piece
    id: dorn
    name: Dorn
    owner: bob
    at: [2, 0]
    sheet:
      ballistic_skill: 38
      toughness: 40
      wounds: 14
      armour: 4
      training: [solid_projectile]
      talents: [rapid_reload]
      weapons:
        autogun: {category: basic, group: solid_projectile, range: 100, semi: 3, full: 10, damage: 1d10+3,
                  damage_type: impact, clip: 30, reload: 2}
  - type: add_piece
    id: voss
    name: Sergeant Voss
    owner: bob
    at: [-3, -2]
    sheet:
      like: sergeant
      fellowship: 41
      armour: Guard Flak
      skills: {command: 10}
      talents: [Iron Discipline, Quick Draw, Counter Attack]
      special_abilities: [Get Them!, Covering Fire]
      weapons: {laspistol: {upgrades: [Red-Dot Laser Sight]}, frag_grenade: {clip: 2}}
  - {type: add_piece, id: jenk, name: Jenk, at: [-6, -3], sheet: {kind: comrade}}
  - {type: link_comrade, actor: jenk, leader: voss}
  - type: add_piece
    id: mira
    name: Mira
    owner: ann
    at: [5, -2]
    sheet: {like: psyker, psy_rating: 3, powers: [Smite, Assail, Prescience], talents: [Strong Minded, Warp Lock]}
  - type: add_piece
    id: ork1
    name: First ork
    at: [-5, 40]
    sheet: &ork
      tier: troop
      ballistic_skill: 25
      toughness: 40
      willpower: 26
      wounds: 8
      armour: {body: 2}
      tags: [ork]
      training: [solid_projectile]
      weapons:
        shoota: {category: basic, group: solid_projectile, range: 60, semi: 3, full: 10, damage: 1d10+4,
                 damage_type: impact, clip: 30, reload: 2, qualities: [unreliable]}
  - {type: add_piece, id: ork2, name: Second ork, at: [4, 45], sheet: *ork}
  - {type: add_piece, id: ork3, name: Third ork, at: [10, 60], sheet: *ork}
  - {type: add_piece, id: lurker, name: Lurking ork, hidden: true, at: [25, 10], sheet: *ork}
  - {type: take_cover, actor: kara, cover: sandbags}
  - {type: take_cover, actor: dorn, cover: sandbags}

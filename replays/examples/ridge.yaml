about: The commands of ridge.jsonl, with the faces that the server rolled there.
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
  - {type: add_piece, id: lurker, name: Lurking ork, hidden: true, at: [25, 10], sheet: *ork}
  - {type: take_cover, actor: kara, cover: sandbags}
  - {type: take_cover, actor: dorn, cover: sandbags}
  - {type: test, seat: ann, actor: kara, characteristic: perception, modifier: -10, dice: {test: [54]}}
  - {type: aim, actor: lurker, length: full}
  - {type: start_combat, dice: {initiative: [2, 2, 9, 1]}}
  - {type: aim, actor: ork1, length: half}
  - {type: attack, actor: ork1, target: dorn, weapon: shoota, mode: semi, dice: {attack: [33]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p14, dice: {evade: [10]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [79]}}
  - {type: end_turn, seat: ann}
  - {type: suppress, seat: bob, actor: dorn, targets: [ork1, ork2], weapon: autogun, mode: full, dice: {pinning: [22, 80], attack: [33]}}
  - {type: end_turn, seat: bob}
  - {type: attack, actor: ork2, target: dorn, weapon: shoota, mode: semi, dice: {attack: [17]}}
  - {type: end_turn, dice: {pinning: [20]}}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, modifiers: [{label: unaware, value: 30}], dice: {attack: [18]}}
  - {type: answer, seat: ann, choice: dodge, prompt: p24, dice: {evade: [80], damage: [9, 4, 4]}}
  - {type: edit_piece, hidden: false, id: lurker, dice: {initiative: [8]}}
  - {type: attack, actor: ork1, target: kara, weapon: shoota, mode: semi, dice: {attack: [8]}}
  - {type: end_turn, dice: {pinning: [90]}}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, dice: {attack: [92]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [36], evade: [70], damage: [6, 5, 6], effect: [1]}}
  - {type: end_turn, seat: ann}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork1, weapon: autogun, mode: full, dice: {attack: [82]}}
  - {type: end_turn, seat: bob}
  - {type: aim, actor: ork2, length: half}
  - {type: attack, actor: ork2, target: kara, weapon: shoota, mode: semi, dice: {attack: [86]}}
  - {type: end_turn}
  - {type: attack, actor: ork1, target: dorn, weapon: shoota, mode: semi, dice: {attack: [90]}}
  - {type: end_turn, dice: {pinning: [25]}}
  - {type: clear_jam, actor: lurker, weapon: shoota, dice: {clear_jam: [2]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [41], evade: [17], damage: [1, 5], endure: [90]}}
  - {type: end_turn, seat: ann}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork2, weapon: autogun, mode: full, dice: {attack: [19], evade: [9], damage: [1, 3]}}
  - {type: end_turn, seat: bob}
  - {type: aim, actor: ork2, length: half}
  - {type: attack, actor: ork2, target: dorn, weapon: shoota, mode: semi, dice: {attack: [87]}}
  - {type: end_turn}
  - {type: reload, actor: lurker, weapon: shoota}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork2, weapon: lasgun, mode: semi, dice: {attack: [11], evade: [97], damage: [9, 3, 5]}}
  - {type: end_turn, seat: ann}
  - {type: reload, seat: bob, actor: dorn, weapon: autogun}
  - {type: end_turn, seat: bob}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: dorn, weapon: shoota, mode: semi, dice: {attack: [23]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p62, dice: {evade: [65], damage: [1, 7]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: lurker, weapon: lasgun, mode: semi, dice: {attack: [10], evade: [68], damage: [4, 2, 9], endure: [32]}}
  - {type: end_turn, seat: ann}
  - {type: end_combat}
  - {type: end_session}

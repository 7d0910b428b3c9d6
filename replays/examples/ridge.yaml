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
  - {type: test, seat: ann, actor: kara, characteristic: perception, modifier: -10, dice: {test: [2]}}
  - {type: aim, actor: lurker, length: full}
  - {type: start_combat, dice: {initiative: [6, 9, 9, 8]}}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [48], evade: [9], damage: [1]}}
  - {type: end_turn, seat: ann}
  - {type: aim, actor: ork1, length: half}
  - {type: attack, actor: ork1, target: dorn, weapon: shoota, mode: semi, dice: {attack: [14]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p17, dice: {evade: [67], damage: [9, 4]}}
  - {type: end_turn}
  - {type: aim, actor: ork2, length: half}
  - {type: attack, actor: ork2, target: dorn, weapon: shoota, mode: semi, dice: {attack: [71]}}
  - {type: end_turn}
  - {type: suppress, seat: bob, actor: dorn, targets: [ork1, ork2], weapon: autogun, mode: full, dice: {pinning: [92, 77], attack: [82]}}
  - {type: end_turn, seat: bob}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, modifiers: [{label: unaware, value: 30}], dice: {attack: [44], damage: [9, 6, 1]}}
  - {type: edit_piece, hidden: false, id: lurker, dice: {initiative: [8], tie: [2]}}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [28], evade: [80], damage: [1, 1, 7]}}
  - {type: end_turn, seat: ann}
  - {type: attack, actor: ork1, target: kara, weapon: shoota, mode: semi, dice: {attack: [89]}}
  - {type: end_turn, dice: {pinning: [76]}}
  - {type: attack, actor: ork2, target: kara, weapon: shoota, mode: semi, dice: {attack: [23]}}
  - {type: end_turn, dice: {pinning: [27]}}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, dice: {attack: [25]}}
  - {type: answer, seat: ann, choice: dodge, prompt: p35, dice: {evade: [84], damage: [9, 9]}}
  - {type: end_turn}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork1, weapon: autogun, mode: full, dice: {attack: [17], damage: [1, 7, 5, 4]}}
  - {type: end_turn, seat: bob}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork2, weapon: lasgun, mode: semi, dice: {attack: [6], evade: [32], damage: [1, 3, 3]}}
  - {type: end_turn, seat: ann}
  - {type: attack, actor: ork2, target: dorn, weapon: shoota, mode: semi, dice: {attack: [98]}}
  - {type: end_turn, dice: {pinning: [51]}}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: dorn, weapon: shoota, mode: semi, dice: {attack: [4]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p47, dice: {evade: [52], damage: [10]}}
  - {type: end_turn}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork2, weapon: autogun, mode: full, dice: {attack: [32], damage: [4, 8]}}
  - {type: end_turn, seat: bob}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: lurker, weapon: lasgun, mode: semi, dice: {attack: [37], evade: [5], damage: [1, 9]}}
  - {type: end_turn, seat: ann}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, dice: {attack: [88]}}
  - {type: end_turn}
  - {type: reload, seat: bob, actor: dorn, weapon: autogun}
  - {type: end_turn, seat: bob}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: lurker, weapon: lasgun, mode: semi, dice: {attack: [4], evade: [72], damage: [10]}}
  - {type: end_turn, seat: ann}
  - {type: end_combat}
  - {type: end_session}

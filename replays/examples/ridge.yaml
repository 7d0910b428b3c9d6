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
  - {type: test, seat: ann, actor: kara, characteristic: perception, modifier: -10, dice: {test: [99]}}
  - {type: aim, actor: lurker, length: full}
  - {type: start_combat, dice: {initiative: [3, 5, 5, 2]}}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [26], evade: [67], damage: [7, 5, 3], effect: [1]}}
  - {type: end_turn, seat: ann}
  - {type: aim, actor: ork1, length: half}
  - {type: attack, actor: ork1, target: dorn, weapon: shoota, mode: semi, dice: {attack: [39]}}
  - {type: end_turn}
  - {type: suppress, seat: bob, actor: dorn, targets: [ork1, ork2], weapon: autogun, mode: full, dice: {pinning: [7, 59], attack: [47]}}
  - {type: end_turn, seat: bob}
  - {type: attack, actor: ork2, target: dorn, weapon: shoota, mode: semi, dice: {attack: [29]}}
  - {type: end_turn, dice: {pinning: [33]}}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, modifiers: [{label: unaware, value: 30}], dice: {attack: [39], damage: [2, 1, 1]}}
  - {type: edit_piece, hidden: false, id: lurker, dice: {initiative: [10]}}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork1, weapon: lasgun, mode: semi, dice: {attack: [91]}}
  - {type: end_turn, seat: ann}
  - {type: attack, actor: ork1, target: kara, weapon: shoota, mode: semi, dice: {attack: [97]}}
  - {type: end_turn, dice: {pinning: [70]}}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork1, weapon: autogun, mode: full, dice: {attack: [11], evade: [11], damage: [8, 6, 1, 8]}}
  - {type: end_turn, seat: bob}
  - {type: attack, actor: ork2, target: kara, weapon: shoota, mode: semi, dice: {attack: [71]}}
  - {type: end_turn, dice: {pinning: [97]}}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: dorn, weapon: shoota, mode: semi, dice: {attack: [37]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p36, dice: {evade: [11], damage: [5]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: ork2, weapon: lasgun, mode: semi, dice: {attack: [15], evade: [7], damage: [2, 1]}}
  - {type: end_turn, seat: ann}
  - {type: aim, seat: bob, actor: dorn, length: half}
  - {type: attack, seat: bob, actor: dorn, target: ork2, weapon: autogun, mode: full, dice: {attack: [8], damage: [9, 8, 4, 2, 2], effect: [10, 5]}}
  - {type: end_turn, seat: bob}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: kara, weapon: shoota, mode: semi, dice: {attack: [66]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: lurker, weapon: lasgun, mode: semi, dice: {attack: [68], evade: [1]}}
  - {type: end_turn, seat: ann}
  - {type: reload, seat: bob, actor: dorn, weapon: autogun}
  - {type: end_turn, seat: bob}
  - {type: aim, actor: lurker, length: half}
  - {type: attack, actor: lurker, target: dorn, weapon: shoota, mode: semi, dice: {attack: [3]}}
  - {type: answer, seat: bob, choice: dodge, prompt: p54, dice: {evade: [60], damage: [7]}}
  - {type: end_turn}
  - {type: aim, seat: ann, actor: kara, length: half}
  - {type: attack, seat: ann, actor: kara, target: lurker, weapon: lasgun, mode: semi, dice: {attack: [29], evade: [40], damage: [2, 8, 10]}}
  - {type: end_turn, seat: ann}
  - {type: end_combat}
  - {type: end_session}

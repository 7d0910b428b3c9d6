about: Orks ambush a truck and its escort. The dice are chosen so that every house rule comes into play.
system: onlywar
players: [ann, bob]
include: [ambush.table.yaml]
steps:
  - {type: link_comrade, actor: jens, leader: kara}
  - {type: board, seat: bob, actor: mira, vehicle: truck, role: driver}
  - {type: board, seat: bob, actor: dorn, vehicle: truck, role: gunner}
  - {type: hatch, seat: bob, actor: dorn, action: lock}
  - {type: drive, seat: bob, actor: mira}
  - {type: sneak_attack, seat: ann, actor: voss, target: sentry, weapon: knife, location: body,
     dice: {stealth: [21], awareness: [64], attack: [37], damage: [6], fury: [2], endure: [80]}}
  - {type: take_cover, seat: ann, actor: kara, cover: wall}
  - {type: edit_piece, id: ambush, hidden: false}
  - {type: start_combat, pieces: [boy, nob, mira, dorn, kara, jens, voss], dice: {initiative: [10, 8, 5, 4, 1]}}
  - {type: fear, seat: ann, actor: voss, rating: 1}
  - {type: fear, seat: ann, actor: kara, rating: 1, dice: {fear: [4]}}

  # Round 1
  - {type: attack, actor: boy1, target: truck, weapon: shoota, location: tyre, distance: 20, dice: {attack: [14]}}
  - {type: answer, seat: bob, choice: decline, dice: {damage: [8], operate: [22]}}
  - {type: suppress, actor: boy2, targets: [kara, jens], weapon: shoota, mode: full, distance: 40,
     dice: {pinning: [33, 71], attack: [58]}}
  - {type: attack, actor: boy3, target: kara, weapon: shoota, distance: 40, dice: {attack: [25]}}
  - {type: answer, seat: ann, choice: dodge, dice: {evade: [77], damage: [8]}}
  - {type: end_turn}
  - {type: attack, actor: nob, target: voss, weapon: choppa, mode: charge, distance: 10, dice: {attack: [44]}}
  - {type: answer, seat: ann, choice: parry, dice: {evade: [68], damage: [3]}}
  - {type: spend_fate, seat: ann, actor: voss, use: reroll, dice: {evade: [12]}}
  - {type: end_turn}
  - {type: drive, seat: bob, actor: mira}
  - {type: attack, seat: bob, actor: dorn, target: boy1, weapon: multilaser, mode: full, distance: 20,
     dice: {attack: [13], damage: [7, 6, 9, 5], endure: [49, 18]}}
  - {type: end_turn, seat: bob}
  - {type: attack, seat: ann, actor: kara, target: nob, weapon: lasgun, snap: true, distance: 15,
     dice: {attack: [63], damage: [6]}}
  - {type: flee, seat: ann, actor: jens}
  - {type: attack, actor: boy3, target: jens, weapon: shoota, distance: 40, dice: {attack: [47]}}
  - {type: end_turn, seat: ann}
  - {type: attack, seat: ann, actor: voss, target: nob, weapon: knife, dice: {attack: [23], evade: [41], damage: [9]}}
  - {type: end_turn, seat: ann}

  # Round 2
  - {type: attack, actor: boy, target: kara, weapon: shoota, distance: 20, dice: {attack: [17, 92]}}
  - {type: answer, seat: ann, choice: dodge, dice: {evade: [55], damage: [10], fury: [1]}}
  - {type: end_turn}
  - {type: attack, actor: nob, target: voss, weapon: choppa, mode: swift, dice: {attack: [98]}}
  - {type: end_turn}
  - {type: suppress, seat: bob, actor: dorn, targets: [boy], weapon: multilaser, mode: full, distance: 20,
     dice: {pinning: [48, 85], attack: [12], stray: [2], damage: [9, 9]}}
  - {type: end_turn, seat: bob}
  - {type: pick_up, seat: ann, actor: kara, weapon: lasgun}
  - {type: reload, seat: ann, actor: kara, weapon: lasgun}
  - {type: end_turn, seat: ann}
  - {type: move, seat: ann, actor: voss, pace: disengage}
  - {type: end_turn, seat: ann}

  # Round 3
  - {type: attack, actor: boy2, target: truck, weapon: shoota, distance: 20, dice: {attack: [73]}}
  - {type: end_turn, dice: {pinning: [66]}}
  - {type: attack, actor: nob, target: voss, weapon: slugga, distance: 5, dice: {attack: [81]}}
  - {type: end_turn}
  - {type: attack, seat: bob, actor: dorn, target: boy2, weapon: multilaser, mode: full, distance: 20,
     dice: {attack: [24], damage: [8, 7, 6, 9]}}
  - {type: end_turn, seat: bob}
  - {type: fall_prone, seat: ann, actor: kara}
  - {type: attack, seat: ann, actor: kara, target: nob, weapon: lasgun, location: head, distance: 15,
     dice: {attack: [31], evade: [88], damage: [9], fury: [2]}}
  - {type: end_turn, seat: ann}
  - {type: attack, seat: ann, actor: voss, target: nob, weapon: gas, distance: 6,
     dice: {attack: [29], endure: [74]}}
  - {type: end_turn, seat: ann}

  # Round 4
  - {type: move, actor: nob, pace: full}
  - {type: end_turn}
  - {type: attack, seat: bob, actor: dorn, target: nob, weapon: multilaser, mode: full, distance: 25,
     dice: {attack: [20], evade: [90], damage: [9, 9, 8, 9, 7, 8]}}
  - {type: end_combat}

  - {type: regroup, actor: jens}
  - {type: hatch, seat: bob, actor: mira, action: unlock}
  - {type: clean_weapon, seat: ann, actor: kara, weapon: lasgun, method: full}
  - {type: give, actor: nob, item: choppa, to: voss}
  - {type: first_aid, seat: ann, actor: voss, target: kara}
  - {type: rest}
  - {type: end_session}

about: |
  Ann's Wardens (blue) and Bob's Reavers (red) are deployed, with no GM. One player sends start_combat, and the other sends agree. Then try:
    ann   shoot actor: blue_marksman, target: red_raider1, weapon: long_rifle
    bob   run actor: red_chief, to: [66, 84]
system: skirmish
players: [ann, bob]
options: {core.no-gm: true}
steps:
  - {type: lay_terrain, layout: crossroads}
  - {type: muster, seat: ann, force: wardens, side: blue}
  - {type: muster, seat: bob, force: reavers, side: red}
  - {type: deploy, seat: ann, actor: blue_captain, to: [60, 18]}
  - {type: deploy, seat: ann, actor: blue_trooper1, to: [52, 18]}
  - {type: deploy, seat: ann, actor: blue_trooper2, to: [72, 18]}
  - {type: deploy, seat: ann, actor: blue_marksman, to: [44, 18]}
  - {type: deploy, seat: ann, actor: blue_gunner, to: [66, 16]}
  - {type: deploy, seat: bob, actor: red_chief, to: [62, 102]}
  - {type: deploy, seat: bob, actor: red_raider1, to: [46, 102]}
  - {type: deploy, seat: bob, actor: red_raider2, to: [74, 102]}
  - {type: deploy, seat: bob, actor: red_raider3, to: [80, 102]}
  - {type: deploy, seat: bob, actor: red_bomber, to: [54, 102]}
  - {type: deploy, seat: bob, actor: red_brute, to: [68, 103]}

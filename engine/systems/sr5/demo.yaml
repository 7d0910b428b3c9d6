about: |
  A team meets two guards on a dim loading dock, in the rain. Ann plays Wire, a street samurai, and Sable, a mage. Bob
  plays Brick, a troll, and Kestrel, an adept. Only the GM sees the lieutenant. Try:
    ann   attack actor: wire, target: guard1, weapon: rifle, mode: burst
    ann   cast actor: sable, spell: stunbolt, force: 5, target: guard1
    bob   attack actor: kestrel, weapon: flash_bang, point: [3, 30], trigger: wireless
    bob   suppress actor: brick, targets: [guard], weapon: rifle
    gm    attack actor: lieutenant, target: wire, weapon: rifle, mode: burst
system: sr5
players: [ann, bob]
steps:
  - {type: set_environment, visibility: light, light: dim}
  - type: add_piece
    id: wire
    name: Wire
    owner: ann
    at: [0, 0]
    sheet:
      like: street_samurai
      qualities: [Ambidextrous]
      augmentations: [Wired Reflexes 2, Smartlink, Platelet Factories, Reflex Recorder (Automatics)]
  - {type: add_piece, id: sable, name: Sable, owner: ann, at: [-1, -1], sheet: combat_mage}
  - {type: add_piece, id: brick, name: Brick, owner: bob, at: [3, 0], sheet: {like: troll_enforcer, qualities: [Will to Live 2]}}
  - {type: add_piece, id: kestrel, name: Kestrel, owner: bob, at: [-6, 14], sheet: adept}
  - {type: add_piece, id: guard, name: Guard, count: 2, at: [0, 30], sheet: security_guard}
  - {type: edit_piece, id: guard2, at: [6, 32]}
  - {type: add_piece, id: lieutenant, name: Lieutenant, hidden: true, at: [20, 25], sheet: security_lieutenant}
  - {type: take_cover, actor: wire, cover: 50}
  - {type: take_cover, actor: guard1, cover: 60}

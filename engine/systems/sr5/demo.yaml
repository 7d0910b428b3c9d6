about: |
  Wire (ann) and Brick (bob) meet two guards on a dim loading dock, in the rain. Only the GM sees the lieutenant. Try:
    ann   attack actor: wire, target: guard1, weapon: rifle, mode: burst
    bob   suppress actor: brick, targets: [guard], weapon: rifle
    gm    attack actor: guard2, target: wire, weapon: smg, mode: burst
system: sr5
players: [ann, bob]
steps:
  - {type: set_environment, visibility: light, light: dim}
  - {type: add_piece, id: wire, name: Wire, owner: ann, at: [0, 0], sheet: street_samurai}
  - {type: add_piece, id: brick, name: Brick, owner: bob, at: [3, 0], sheet: troll_enforcer}
  - {type: add_piece, id: guard, name: Guard, count: 2, at: [0, 30], sheet: security_guard}
  - {type: edit_piece, id: guard2, at: [6, 32]}
  - {type: add_piece, id: lieutenant, name: Lieutenant, hidden: true, at: [20, 25], sheet: security_lieutenant}
  - {type: take_cover, actor: wire, cover: 50}
  - {type: take_cover, actor: guard1, cover: 60}

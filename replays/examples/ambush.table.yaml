# A table file: the squad, the ambush that waits for it, and a house rule of this table's own.
armoury:
  mono_knife: {like: knife, upgrades: [mono]}
roster:
  scout: {like: guardsman, WS: 45, Ag: 45, wounds: 16, talents: [jaded], skills: {stealth: 10, parry: 0},
          weapons: {knife: mono_knife, gas: anti_plant_grenade}}
  marksman: {like: guardsman, BS: 50, wounds: 16, hatred: [ork], talents: [deadeye_shot, rapid_reload]}
rules:
  - id: mob-courage
    text: Orks are slow to duck.
    check: pinning
    value: 10
    when: {tags: [ork]}
pieces:
  - {id: truck, name: Truck, owner: bob, sheet: cargo_truck}
  - {id: mira, name: Mira, owner: bob, sheet: operator}
  - {id: dorn, name: Dorn, owner: bob, sheet: {like: guardsman, BS: 45, hatred: [ork]}}
  - {id: kara, name: Kara, owner: ann, sheet: marksman}
  - {id: voss, name: Voss, owner: ann, sheet: scout}
  - {id: jens, name: Jens, sheet: comrade, reactions: never}
  - {id: wall, name: Ruined wall, open: true, sheet: {like: rockcrete_wall, armour: 8}}
  - {id: sentry, name: Sentry, sheet: gretchin}
  - {id: boy, name: Ork boy, sheet: ork_boy, count: 3, hidden: true, groups: [ambush], reactions: never}
  - {id: nob, name: Nob, sheet: ork_nob, hidden: true, groups: [ambush]}

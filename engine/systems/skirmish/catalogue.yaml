# Everything here is our own. None of it comes from the published game.

# Our only source is a list of changes to the game's rules. These defaults fill its gaps.
# The `data` section of a table file can replace any of them.
data:
  power_roll: {at_medium: 0, at_long: 0}
  damage_check: {light: 5, severe: 8, out: 10, adds_power: false, same_again_worsens: true}
  template: {diameter: 10, directions: [225, 180, 225, 270, 315, 0, 45, 90, 135, 180, 135], hits_friends: true}
  game:
    {width: 120, depth: 120, deployment: 20, rounds: 6, first: roll, points_per_action: 50, least_actions: 2,
     fallen_give_actions: true, actions_per_unit: 2, actions_when_tired: 1}
  actions:
    {advance_range: medium, advance_weapons: [light, medium], run: 2, charge: 2, charge_strikes: true,
     shoot_into_melee: false, shoot_out_of_melee: false}
  checks: {disengage: 12, climb_per_check: 10}
  sight: {solid_blocks: true}

armoury:
  pistol: {category: light, power: 4, medium: 20, long: 30}
  rifle: {category: medium, power: 5, medium: 30, long: 60}
  shotgun: {category: medium, power: 5, medium: 20, long: 25, reduce_cover: true, critical_damage: 1}
  long_rifle: {category: heavy, power: 6, medium: 50, long: 100, penetration: 2}
  launcher: {category: heavy, power: 5, medium: 30, long: 60, drift: 7, ignore_cover: true}
  grenades: {category: light, power: 4, medium: 15, long: 25, drift: 8}
  knife: {category: melee, power: 3}
  blade: {category: melee, power: 5}
  maul: {category: melee, power: 7, critical_damage: 1}

roster:
  warden_captain: {points: 50, initiative: 6, resiliency: 6, armour: 13, weapons: [rifle, blade]}
  warden: {points: 30, armour: 12, weapons: [rifle, knife]}
  warden_marksman: {points: 45, armour: 11, bulls_eye: 1, weapons: [long_rifle, pistol]}
  warden_gunner: {points: 45, armour: 12, weapons: [launcher, pistol]}
  reaver_chief: {points: 50, move: 12, initiative: 7, resiliency: 6, armour: 12, weapons: [shotgun, blade]}
  reaver: {points: 25, move: 12, initiative: 6, armour: 11, weapons: [rifle, blade]}
  reaver_bomber: {points: 25, move: 12, armour: 11, weapons: [grenades, knife]}
  reaver_brute: {points: 50, initiative: 4, resiliency: 7, armour: 14, base: 4, height: 4.5, weapons: [pistol, maul]}
  hedge: {kind: terrain, cover: light, width: 14, depth: 2, height: 2}
  crates: {kind: terrain, cover: light, width: 6, depth: 4, height: 2, solid: true}
  barricade: {kind: terrain, cover: heavy, width: 12, depth: 1, height: 2, solid: true}
  blockhouse: {kind: terrain, cover: heavy, width: 14, depth: 14, height: 10, solid: true}

# 200 points each.
forces:
  wardens:
    - {id: captain, sheet: warden_captain}
    - {id: trooper, sheet: warden, count: 2}
    - {id: marksman, sheet: warden_marksman}
    - {id: gunner, sheet: warden_gunner}
  reavers:
    - {id: chief, sheet: reaver_chief}
    - {id: raider, sheet: reaver, count: 3}
    - {id: bomber, sheet: reaver_bomber}
    - {id: brute, sheet: reaver_brute}

layouts:
  crossroads:
    - {id: west_house, name: West blockhouse, at: [28, 52], open: true, sheet: blockhouse}
    - {id: east_house, name: East blockhouse, at: [92, 68], open: true, sheet: blockhouse}
    - {id: near_wall, name: Near barricade, at: [66, 40], open: true, sheet: barricade}
    - {id: far_wall, name: Far barricade, at: [54, 80], open: true, sheet: barricade}
    - {id: near_hedge, name: Near hedge, at: [44, 26], open: true, sheet: hedge}
    - {id: far_hedge, name: Far hedge, at: [76, 94], open: true, sheet: hedge}
    - {id: crates, name: Crates, at: [60, 60], open: true, sheet: crates}

# Weapon upgrades. One with a `rule` and no `text` is carried out by the code that defines that rule.
defaults: {kind: upgrade, on_item: true}
abilities:
  mono: {rule: onlywar.mono, aliases: [Mono Edge]}

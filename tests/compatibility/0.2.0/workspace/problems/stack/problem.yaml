title: Stack
provided: [cell.js]
groups:
  - { name: size.test.js, points: 20, scoring: per-case }
  - { name: pop, points: 50 }
  - { name: Edge cases, points: 30, tests: [pop > refuses an empty stack] }

title: Sum
limits: { time: 10 }
groups:
  - { name: sample, points: 0 }
  - { name: small, points: 40, hint: Try zero. }
  - { name: large, points: 60 }

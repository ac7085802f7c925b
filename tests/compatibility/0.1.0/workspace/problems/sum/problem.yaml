version: 1
title: Sum
source: Made up
limits:
  time: 10
  memory: 300
  output: 4
comparison: lines
oneQueryPerLine: true
bruteForceMaxBytes: 12
groups:
  - { name: small, points: 40, scoring: per-case }
  - { name: large, points: 60, scoring: all-or-nothing }

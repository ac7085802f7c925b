# yaml-language-server: $schema=../problem.schema.json
version: 1
title: Camelot
source: POJ 1178, IOI 1998
limits:
  time: 1
  memory: 256
  output: 4
comparison: lines
bruteForceMaxBytes: 9
groups:
  - name: few-knights
    points: 15
    scoring: all-or-nothing
  - name: random
    points: 25
    scoring: per-case
  - name: crowded
    points: 20
    scoring: per-case
  - name: shortcuts
    points: 40
    scoring: all-or-nothing
    hint: The best plan may look wasteful. The king can walk far, and any knight can go out of its way to fetch him.

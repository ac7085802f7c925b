# yaml-language-server: $schema=../problem.schema.json
version: 1
title: Knight Moves
source: UVa 439
limits:
  time: 1
  memory: 256
  output: 4
comparison: lines
oneQueryPerLine: true
groups:
  - name: basics
    points: 40
    scoring: per-case
  - name: corners
    points: 30
    scoring: all-or-nothing
  - name: large
    points: 30
    scoring: all-or-nothing

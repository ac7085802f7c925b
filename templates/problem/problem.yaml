# yaml-language-server: $schema=../problem.schema.json
version: 1
title: Sum
limits:
  time: 2 # CPU seconds
  memory: 256 # MiB
comparison: lines
groups:
  - { name: small, points: 40, scoring: per-case }
  - { name: large, points: 60, scoring: all-or-nothing }

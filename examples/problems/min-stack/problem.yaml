# yaml-language-server: $schema=../problem.schema.json
version: 1
title: Min stack
call: MinStack
groups:
  - { name: small, points: 40, scoring: per-case }
  - { name: large, points: 60, scoring: all-or-nothing }

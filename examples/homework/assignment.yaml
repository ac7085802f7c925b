# yaml-language-server: $schema=../../problems/assignment.schema.json
version: 1
title: Homework 1
problems:
  - { problem: knight-moves, points: 10, file: "knight*" }
  - { problem: camelot, points: 20, file: "camelot*" }
  - { problem: ../problems/account, name: own tests, points: 10, marks: tests }
  - name: style
    points: 10
    rubric: [{ name: Names, points: 4 }, { name: Structure, points: 6 }]
due: 2026-03-01T23:59:00+01:00
late: { graceMinutes: 15, percentPerDay: 10 }
adjustments: adjustments.csv

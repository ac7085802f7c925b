version: 1
title: Homework 1
problems:
  - { problem: sum, points: 10 }
  - { problem: ./problems/larger, name: max, points: 20, file: "{larger,max}.*" }
  - { problem: stack, points: 10, file: "stack*" }
due: 2026-03-01T23:59:00+01:00
timeZone: Europe/Berlin
late: { graceMinutes: 15, percentPerDay: 10 }
starter: ./starter
adjustments: adjustments.csv

title: Larger
call: larger
limits: { time: 10 }

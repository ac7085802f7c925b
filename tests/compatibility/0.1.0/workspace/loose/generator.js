const seed = Number(process.argv[2]);
console.log(2, 1 + (seed % 40), 60 + (seed % 30));

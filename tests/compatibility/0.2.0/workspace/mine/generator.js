console.log(Number(process.argv[2]) % 900, 500);

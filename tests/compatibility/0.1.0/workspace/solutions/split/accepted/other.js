console.log(1, 8);

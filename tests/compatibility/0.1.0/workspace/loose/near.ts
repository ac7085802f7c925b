console.log(0.52);

console.log(' 0.5');

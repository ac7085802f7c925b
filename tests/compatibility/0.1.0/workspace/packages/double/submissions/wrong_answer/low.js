console.log(Math.min(4, 2 * require('fs').readFileSync(0, 'utf8')));

for (let i = 0; i < 40; i++) console.log('x'.repeat(100_000));

exports.cell = (value, next) => ({ value, next });

const { cell } = require('./cell');

exports.Stack = class {
  size = 0;
  push(value) {
    this.top = cell(value, this.top);
    this.size++;
  }
  pop() {
    if (!this.top) return undefined;
    const { value, next } = this.top;
    this.top = next;
    this.size--;
    return value;
  }
};

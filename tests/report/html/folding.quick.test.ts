import { expect, test } from 'vitest';
import { folded } from '../../../harness/report/html/folding.ts';

test.for([
  ['Łukasz', 'lukasz'],
  ['Søren Ærø', 'soren aero'],
  ['Đặng', 'dang'],
  ['Guðrún Þór', 'gudrun thor'],
  ['Işık İnce', 'isik ince'],
  ['Ħamrun Ŧ Ɗanjuma Ƙano', 'hamrun t danjuma kano'],
  ['Strauß STRAUẞ', 'strauss strauss'],
  ['O’Brien O´Neil Kaʻiulani', "o'brien oneil kaiulani"],
  ['Anne‑Marie', 'anne-marie'],
  ['ΟΔΥΣΣΕΥΣ', 'Οδυσσεύς'],
  ['Ёж', 'еж'],
  ['Ｓ０１', 's01'],
])('%s is found by typing %s', ([name, typed]) => {
  expect(folded(name)).toBe(folded(typed));
});

test('other scripts and different letters stay apart', () => {
  expect(['Łuk', '王', 'Ян', 'a-1'].map(folded)).toEqual(['LUK', '王', 'ЯН', 'A-1']);
});

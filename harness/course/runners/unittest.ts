import { foldersAbove } from '../../compile/source.ts';
import { findOnPython, isPython, pythonTests } from './on-python.ts';
import type { Runner } from './runner.ts';

export const UNITTEST: Runner = {
  isShownBy: (evidence) => pythonTests(evidence).length > 0,
  find(course, machinery) {
    const keys = new Set([...course.files.map(({ key }) => key), ...Object.keys(course.ownCopies)]);
    const isDiscovered = (key: string): boolean =>
      /(^|\/)test\w*\.py$/.test(key) &&
      foldersAbove(key).every((folder) => !folder || keys.has(`${folder}__init__.py`));
    const hidden = course.files.filter(({ isTest, isPublic }) => isTest && !isPublic).map(({ key }) => key);
    // Where discovery would find nothing, the teacher would name the files.
    const passedOver = hidden.some(isDiscovered) ? hidden.filter((key) => !isDiscovered(key)) : [];
    return findOnPython(course, machinery, 'unittest', ({ tests }) =>
      tests.filter((key) => isPython(key) && !passedOver.includes(key)).sort(),
    );
  },
};

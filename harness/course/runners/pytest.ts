import { findOnPython, isPython, pythonTests } from './on-python.ts';
import type { Runner } from './runner.ts';

const OWN_SETTINGS = /(^|\/)(conftest\.py|\.?pytest\.(ini|toml))$/;
const SHARED_SETTINGS = /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini|requirements[\w-]*\.txt)$/;
const FOUND_BY_DEFAULT = /(^|\/)test_[^/]*\.py$|_test\.py$/;

export const PYTEST: Runner = {
  isDeclaredBy: (evidence) =>
    pythonTests(evidence).length > 0 &&
    evidence.files.some(
      ({ key, raw }) => OWN_SETTINGS.test(key) || (SHARED_SETTINGS.test(key) && /\bpytest\b/.test(raw)),
    ),
  isShownBy: (evidence) => pythonTests(evidence).some(({ needsPytest }) => needsPytest),
  find(course, machinery) {
    // Among names such as test.py it would find nothing, and the teacher would name the files.
    const findsTests = course.files.some(
      ({ key, raw }) =>
        FOUND_BY_DEFAULT.test(key) ||
        ((OWN_SETTINGS.test(key) || SHARED_SETTINGS.test(key)) && raw.includes('python_files')),
    );
    return findOnPython(course, machinery, 'pytest', ({ tests }) =>
      findsTests ? [] : tests.filter(isPython).map((key) => `./${key}`),
    );
  },
};

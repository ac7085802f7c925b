// Maven and Gradle are not run, so a build file that chooses among the tests would be ignored.

import { textOf } from '../../compile/source.ts';
import { InputError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { meantPath } from '../../system/files.ts';
import { parseXml, type XmlElement } from '../../system/xml.ts';
import type { Course } from '../suite.ts';

const SUREFIRE_CHOICE = /^(surefire\.)?((in|ex)cludes(File)?|(in|ex)cludeJUnit5Engines|groups|excludedGroups|test)$/;
/** Only Gradle can read its scripts. These words take too many rather than too few, as in a comment. */
const GRADLE_CHOICE =
  /\b(in|ex)clude(Tags|Categories|Engines|Test|TestsMatching|Patterns)\b|\b((in|ex)cludes?|set(In|Ex)cludes)\b[\s(=+[]*(listOf\(|setOf\()?['"](?!META-INF)[^'"\n]*[*/][^'"\n]*['"]/;

const within = (element: XmlElement): XmlElement[] => element.children.flatMap((each) => [each, ...within(each)]);

/** Surefire takes its settings from its own element, and from the project's properties. */
function choiceInPom(text: string): string | undefined {
  const isSurefire = ({ children }: XmlElement): boolean =>
    children.some(({ name, text }) => name === 'artifactId' && text.trim() === 'maven-surefire-plugin');
  const choice = within(parseXml(text, () => undefined))
    .filter((element) => element.name === 'properties' || isSurefire(element))
    .flatMap(within)
    .find((element) => SUREFIRE_CHOICE.test(element.name) && (element.text.trim() || element.children.length > 0));
  return choice && `<${choice.name}>`;
}

export function requireNoChoiceOfTests({ files }: Course): void {
  for (const file of files.filter(({ key }) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(key))) {
    const choice = file.key.endsWith('.xml') ? choiceInPom(textOf(file)) : GRADLE_CHOICE.exec(textOf(file))?.[0];
    if (choice)
      throw new InputError(
        'unsupported',
        phrase`${thePath(meantPath(file.path))} chooses which tests run, with ${choice}. Maven and Gradle are not run, so that would be ignored.`,
        'Declare it in the tests: put @Disabled (@Ignore in JUnit 4) on each class or method that is not to count, and end the names of the other classes in Test. Then take that setting out of the build file.',
      );
  }
}

export type Platform = 'canvas' | 'moodle' | 'blackboard' | 'brightspace' | 'gradescope';

export const PLATFORM_NAMES: Record<Platform, string> = {
  canvas: 'Canvas',
  moodle: 'Moodle',
  blackboard: 'Blackboard',
  brightspace: 'Brightspace',
  gradescope: 'Gradescope',
};

/** `plain` has one student for each item at the top. `wrapped` is the same inside one folder or zip. */
export const LAYOUTS = ['plain', 'wrapped', 'canvas', 'moodle', 'blackboard', 'brightspace', 'gradescope'] as const;
export type ClassLayout = (typeof LAYOUTS)[number];

/** What the teacher has said, or the roster shows, of how the download is named. */
export interface Naming {
  layout?: ClassLayout;
  teams?: boolean;
  groupNames?: string[];
}

/** Whether names may be read as this platform's. */
export const allows = (layout: ClassLayout | undefined, platform: Platform): boolean =>
  (layout ?? platform) === platform;

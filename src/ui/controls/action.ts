import type { LucideIcon } from '@lucide/svelte';

/** Something that a notice, a toast or a menu offers to do. */
export interface Action {
  label: string;
  onclick(): unknown;
  disabled?: boolean;
}

export interface MenuAction extends Action {
  icon?: LucideIcon;
  /** A second line, in smaller type. */
  description?: string;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  danger?: boolean;
}

export type MenuItem = MenuAction | 'separator';

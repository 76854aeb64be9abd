import { mount } from 'svelte';
import { createPageApi } from '../worker/page-api';
import App from './App.svelte';
import { project } from './project/project.svelte';
import { startProjects } from './project/start.svelte';
import { preferences } from './state/preferences.svelte';
import './theme.css';

startProjects();
Object.assign(window, {
  rowsmith: createPageApi(
    () => preferences.language,
    () => project.save(),
  ),
});

mount(App, { target: document.body });

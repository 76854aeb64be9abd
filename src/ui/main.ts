import { mount } from 'svelte';
import { createPageApi } from '../worker/page-api';
import App from './App.svelte';
import { preferences } from './state/preferences.svelte';
import './theme.css';

Object.assign(window, { rowsmith: createPageApi(() => preferences.language) });

mount(App, { target: document.body });

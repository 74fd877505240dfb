"""TypeScript and JavaScript, and the components of Vue and Svelte."""

"""Second opinions on which words mean the persona."""

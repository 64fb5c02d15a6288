"""A module for each page: `page` gives its template what it needs, and the other functions answer its form."""

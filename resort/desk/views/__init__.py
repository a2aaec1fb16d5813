"""One module for each page. A view calls the actions of `resort.workflows` and of the apps."""

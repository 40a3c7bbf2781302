// Viewer plays a bundle: the one that its page has loaded, or the one that is shipped beside it.
package main

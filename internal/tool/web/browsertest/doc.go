// Package browsertest plays the pages of "maid web" in headless Chromium. It is a module of its
// own, which keeps chromedp out of the product, and it knows maid only as a command.
package browsertest

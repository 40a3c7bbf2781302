package ship

import (
	"crypto/sha256"
	"fmt"
	"html"
)

// The folders within the contents of an application for macOS.
const macPrograms, macResources = "MacOS", "Resources"

// propertyList describes an application to macOS.
func propertyList(name string) []byte {
	hash := sha256.Sum256([]byte(name))
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleExecutable</key><string>%[1]s</string>
	<key>CFBundleIdentifier</key><string>com.example.maid.s%[2]x</string>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundleName</key><string>%[1]s</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleVersion</key><string>1</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`, html.EscapeString(name), hash[:8])
}

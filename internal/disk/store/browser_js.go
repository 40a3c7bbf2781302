package store

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"syscall/js"
	"time"

	"example.com/maid/internal/disk/outfile"
)

// browser keeps files in IndexedDB. All pages of a site share the database, so a key
// starts with the page's address, or else with storiesDir. Its methods wait for the
// browser, which a JavaScript callback must not do.
type browser struct {
	database js.Value
	dir      string
}

// The database has one table, whose records are {data: Uint8Array, written: milliseconds}.
const databaseName, tableName = "maid", "files"

// Folder returns the files in a folder of the page's storage. It fails if the browser refuses that.
func Folder(dir, _ string, _ *outfile.Guard) (Dir, error) {
	database, err := openDatabase()
	if err != nil {
		return nil, fmt.Errorf("the browser refuses this page its storage: %w", err)
	}
	return browser{database, dir}, nil
}

// File returns the place of the one file at a path, which is also its name there.
func File(path string, guard *outfile.Guard) (Files, error) { return Folder(".", path, guard) }

// UserDir returns the top of the page's storage.
func UserDir() (string, error) { return ".", nil }

// storiesDir starts no page's address.
const storiesDir = "site:stories"

// StoriesDir returns the folder for the files of stories that have an id. All pages of a site share it.
func StoriesDir() (string, error) { return storiesDir, nil }

var openDatabase = sync.OnceValues(func() (database js.Value, err error) {
	defer catch(&err)
	// Reading a property cannot be recovered from if it throws, as this one may.
	factory := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB")
	if !factory.Truthy() {
		return database, errors.New("it has no IndexedDB")
	}
	request := factory.Call("open", databaseName, 1)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		return request.Get("result").Call("createObjectStore", tableName)
	})
	defer create.Release()
	request.Set("onupgradeneeded", create)
	if err := await(request, "onsuccess", "onerror"); err != nil {
		return database, err
	}
	return request.Get("result"), nil
})

// catch, when deferred, turns JavaScript's exception into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = errorOf(thrown.Value)
	default:
		panic(thrown)
	}
}

func errorOf(exception js.Value) error {
	if exception.Type() == js.TypeObject && exception.Get("name").String() == "QuotaExceededError" {
		return errors.New("the browser's storage is full")
	}
	return errors.New(js.Global().Call("String", exception).String())
}

// await waits until a request or a transaction calls one of two handlers.
func await(target js.Value, onSuccess, onFailure string) error {
	ended := make(chan error, 1)
	succeed := js.FuncOf(func(js.Value, []js.Value) any { ended <- nil; return nil })
	defer succeed.Release()
	fail := js.FuncOf(func(js.Value, []js.Value) any { ended <- errorOf(target.Get("error")); return nil })
	defer fail.Release()
	target.Set(onSuccess, succeed)
	target.Set(onFailure, fail)
	return <-ended
}

func (b browser) Path(name string) string { return path.Join(b.dir, name) }

// key leaves out "?hash" and the like, and is the same for "/story/" and "/story/index.html".
func (b browser) key(name string) string {
	if strings.HasPrefix(b.Path(name), storiesDir+"/") {
		return b.Path(name)
	}
	page := strings.TrimSuffix(js.Global().Get("location").Get("pathname").String(), "/index.html")
	return strings.TrimSuffix(page, "/") + "#" + b.Path(name)
}

// transact calls a method of the table, and waits until its work is stored.
func (b browser) transact(mode, method string, args ...any) (result js.Value, err error) {
	defer catch(&err)
	transaction := b.database.Call("transaction", tableName, mode)
	request := transaction.Call("objectStore", tableName).Call(method, args...)
	if err := await(transaction, "oncomplete", "onabort"); err != nil {
		return result, err
	}
	return request.Get("result"), nil
}

func (b browser) record(name string) (js.Value, error) {
	record, err := b.transact("readonly", "get", b.key(name))
	if err == nil && record.IsUndefined() {
		err = fs.ErrNotExist
	}
	return record, b.explain("read", name, err)
}

func (b browser) explain(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", verb, b.Path(name), err)
}

func (b browser) Read(name string, limit int64) ([]byte, error) {
	data, err := b.Head(name, limit+1)
	if int64(len(data)) > limit {
		return nil, tooLarge(b.Path(name), limit)
	}
	return data, err
}

func (b browser) Head(name string, n int64) ([]byte, error) {
	record, err := b.record(name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, min(n, int64(record.Get("data").Length())))
	js.CopyBytesToGo(data, record.Get("data"))
	return data, nil
}

func (b browser) Written(name string) (time.Time, error) {
	record, err := b.record(name)
	if err != nil {
		return time.Time{}, err
	}
	return time.UnixMilli(int64(record.Get("written").Float())), nil
}

func (b browser) Address() string { return b.key("") }

func (b browser) List() (names []string, err error) {
	keys, err := b.transact("readonly", "getAllKeys")
	if err != nil {
		return nil, b.explain("list", "", err)
	}
	for i := range keys.Length() {
		key := keys.Index(i).String()
		if name := key[strings.LastIndexAny(key, "/#")+1:]; key == b.key(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func (b browser) Write(name string, data []byte) error { return b.WriteDated(name, data, time.Now()) }

func (b browser) WriteDated(name string, data []byte, written time.Time) error {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	record := map[string]any{"data": bytes, "written": written.UnixMilli()}
	_, err := b.transact("readwrite", "put", record, b.key(name))
	return b.explain("write", name, err)
}

func (b browser) Update(name string, merge func() ([]byte, error)) error {
	defer lock(b.key(name))()
	data, err := merge()
	if err != nil {
		return err
	}
	return b.Write(name, data)
}

// lock keeps other tabs from a name until its result is called. Only pages on HTTPS or
// on loopback have locks, and having none is no reason to lose the changes.
func lock(name string) (unlock func()) {
	locks := js.Global().Get("navigator").Get("locks")
	if !locks.Truthy() {
		return func() {}
	}
	var release js.Value
	keep := js.FuncOf(func(_ js.Value, args []js.Value) any { release = args[0]; return nil })
	held := js.Global().Get("Promise").New(keep)
	keep.Release()

	answered := make(chan struct{})
	answer := js.FuncOf(func(js.Value, []js.Value) any { close(answered); return held })
	defer answer.Release()
	locks.Call("request", databaseName+name, answer).Call("catch", answer)
	<-answered
	return func() { release.Invoke() }
}

func (b browser) Remove(name string) error {
	if _, err := b.record(name); err != nil {
		return err
	}
	_, err := b.transact("readwrite", "delete", b.key(name))
	return b.explain("remove", name, err)
}

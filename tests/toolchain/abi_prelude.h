// The SDK headers, and what the program that abi_test.ts generates needs to describe their declarations.
#define INITGUID
#define _WIN32_WINNT 0x0A00
#define NTDDI_VERSION 0x0A00000A
#include <winsock2.h>
#include <windows.h>

#include <aclapi.h>
#include <appmodel.h>
#include <commctrl.h>
#include <commdlg.h>
#include <d3d11.h>
#include <dlgs.h>
#include <dwmapi.h>
#include <iphlpapi.h>
#include <oleacc.h>
#include <psapi.h>
#include <richedit.h>
#include <sddl.h>
#include <shellapi.h>
#include <shellscalingapi.h>
#include <shlguid.h>
#include <shlobj.h>
#include <shlwapi.h>
#include <stddef.h>
#include <stdio.h>
#include <taskschd.h>
#include <tlhelp32.h>
#include <userenv.h>
#include <wincred.h>
#include <wtsapi32.h>

#ifdef __cplusplus
#include <gdiplus.h>
// windows.graphics.capture.h includes this header, which does not compile as C++ and which we do not need.
#define __windows_ui_composition_h__
#include <roapi.h>
#include <uiautomation.h>
#include <windows.graphics.capture.h>
#include <windows.graphics.capture.interop.h>
#include <windows.graphics.directx.direct3d11.h>
#include <windows.graphics.imaging.h>
#include <windows.security.cryptography.h>
#include <winstring.h>
using ABI::Windows::Foundation::IClosable;
using ABI::Windows::Storage::Streams::IBuffer;
using namespace ABI::Windows::Graphics::Capture;
using namespace ABI::Windows::Graphics::DirectX::Direct3D11;
using namespace ABI::Windows::Graphics::Imaging;
using namespace ABI::Windows::Security::Cryptography;
using namespace Gdiplus;
using namespace Gdiplus::DllExports;

// Not <type_traits>, for which Zig would first have to build its C++ library.
template <class T> constexpr bool is_pointer = false;
template <class T> constexpr bool is_pointer<T *> = true;

// A parameter as the x64 convention sees it: a float or an integer, and its width. Large structs go by address.
template <class T> void print_type() {
  if constexpr (__is_same(T, void)) printf(" void");
  else if constexpr (__is_reference(T) || sizeof(T) > 8) printf(" i8");
  else printf(" %c%d", __is_same(T, float) || __is_same(T, double) ? 'f' : 'i', (int)sizeof(T));
}

template <class R, class... A> void print_function(R (*)(A...)) { print_type<R>(), (print_type<A>(), ...); }

// In GCC's ABI a pointer to a virtual method holds 1 plus its byte offset in the vtable.
template <class R, class C, class... A> void print_method(R (C::*method)(A...)) {
  static_assert(__is_same(R, HRESULT) || __is_same(R, void));
  if constexpr (__is_same(R, void)) printf(" void");
  size_t offset;
  memcpy(&offset, &method, sizeof offset);
  printf(" slot %d", (int)(offset - 1) / 8), (print_type<A>(), ...);
}

// Picks IUnknown's own QueryInterface from among the helper templates of that name.
template <class C> void print_query_interface() {
  print_method<HRESULT, IUnknown, REFIID, void **>(&IUnknown::QueryInterface);
}

void print_guid(const GUID &id) {
  printf(" %08lx-%04x-%04x-", id.Data1, id.Data2, id.Data3);
  for (int i = 0; i < 8; i++) printf(i == 2 ? "-%02x" : "%02x", id.Data4[i]);
}

// 32-bit constants are compared unsigned, as the tables declare flags and HRESULTs; small negative ones as they are.
template <class T> void print_constant(T value) {
  long long number;
  if constexpr (is_pointer<T>) number = (intptr_t)value;
  else number = (long long)value;
  if (sizeof(T) == 4) number = (int)number;
  printf(" %lld", sizeof(T) == 4 && number < -0xffff ? number + 0x100000000 : number);
}
#endif
